#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace teinei::text {

/// A CSV row or a JSON line. Names are in lower case, and those of nested JSON are joined by dots.
struct Record {
  std::size_t line = 0;
  std::map<std::string, std::string, std::less<>> fields;

  /// The first of `names` that is there, or null.
  [[nodiscard]] const std::string* find(const std::vector<std::string>& names) const;
};

/// Reads JSON lines, or a table whose header is its first row with one of `marks` as a cell.
std::vector<Record> read_records(const std::string& path, const std::string& encoding,
                                 const std::vector<std::string>& marks);

}  // namespace teinei::text
