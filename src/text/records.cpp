#include "text/records.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/json_file.h"
#include "teinei/error.h"
#include "text/csv.h"
#include "text/text_file.h"
#include "text/unicode.h"

namespace teinei::text {
namespace {

std::vector<Record> read_json_lines(const TextFile& file) {
  std::vector<Record> records;
  std::size_t number = 0;
  for (const std::string_view line : split(file.text(), '\n')) {
    ++number;
    if (trim(line).empty()) continue;
    const auto json = io::parse_json(line);
    if (!json.is_object())
      throw Error(file.name(), number,
                  "the line is no JSON object; write one on each line, nested at most 200 deep");
    Record& record = records.emplace_back(Record{number});
    const auto flat = json.flatten();
    for (const auto& [pointer, value] : flat.items()) {
      if (pointer.empty()) continue;
      const std::string content = value.is_string() ? value.get<std::string>()
                                  : value.is_null() ? ""
                                                    : value.dump();
      record.fields[ascii_lower(replace_all(pointer.substr(1), "/", "."))] = content;
    }
  }
  return records;
}

std::vector<Record> read_rows(const TextFile& file, const std::vector<std::string>& marks) {
  std::vector<std::string> header;
  std::vector<Record> records;
  for (const CsvRow& row : read_csv(file.text(), file.name())) {
    if (header.empty()) {
      for (const MappedText& cell : row.cells) header.push_back(ascii_lower(trim(cell.text())));
      if (std::ranges::find_first_of(header, marks) == header.end()) header.clear();
      continue;
    }
    Record& record = records.emplace_back(Record{row.line});
    for (std::size_t i = 0; i < std::max(header.size(), row.cells.size()); ++i) {
      const std::string_view cell = i < row.cells.size() ? row.cells[i].text() : "";
      if (i < header.size()) {
        record.fields.emplace(header[i], replace_all(without_formula_guard(cell), "\r\n", "\n"));
      } else if (!trim(cell).empty()) {
        throw Error(file.name(), row.line,
                    "the row has more cells than the header; put text that holds a separator in "
                    "quotation marks");
      }
    }
  }
  if (header.empty())
    throw Error(file.name(), fmt::format("no row names the columns; add a header with one of: {}",
                                         fmt::join(marks, ", ")));
  return records;
}

}  // namespace

const std::string* Record::find(const std::vector<std::string>& names) const {
  for (const std::string& name : names) {
    if (const auto found = fields.find(name); found != fields.end()) return &found->second;
  }
  return nullptr;
}

std::vector<Record> read_records(const std::string& path, const std::string& encoding,
                                 const std::vector<std::string>& marks) {
  const TextFile file(path, read_bytes(path), encoding);
  return trim(file.text()).starts_with('{') ? read_json_lines(file) : read_rows(file, marks);
}

}  // namespace teinei::text
