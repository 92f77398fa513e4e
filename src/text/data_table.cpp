#include "text/data_table.h"

#include <algorithm>
#include <string>

#include "teinei/error.h"
#include "text/unicode.h"

namespace teinei::text {

std::vector<Row> read_table(std::string_view name, std::size_t columns) {
  std::vector<Row> rows;
  std::size_t number = 0;
  for (const std::string_view line : split(embedded_file(name), '\n')) {
    ++number;
    if (line.empty() || line.starts_with('#')) continue;
    Row& row = rows.emplace_back(split(line, '\t'));
    if (row.size() > columns) {
      throw Error("data/" + std::string(name), number, "too many columns; see the file's header");
    }
    row.resize(columns);
    std::ranges::replace(row, std::string_view("-"), std::string_view());
  }
  if (rows.empty()) throw Error("data/" + std::string(name), "the build did not embed this table");
  return rows;
}

}  // namespace teinei::text
