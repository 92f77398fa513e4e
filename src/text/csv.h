#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "text/mapped_text.h"

namespace teinei::text {

struct CsvRow {
  std::size_t line = 0;
  /// Without their quotation marks, and mapping back to the file.
  std::vector<MappedText> cells;
  /// Of each cell in the file, with its quotation marks.
  std::vector<Span> spans;
};

/// RFC 4180 with the separator that the text's first rows share: a comma, a semicolon or a tab.
/// Rows with no content are left out. `file` is for messages.
std::vector<CsvRow> read_csv(std::string_view text, const std::string& file);

/// The content of a cell that is wholly in quotation marks, with any inside doubled.
std::optional<std::string> unquoted(std::string_view cell);

/// In quotation marks if it needs them. A cell that a spreadsheet would run as a formula gets an
/// apostrophe.
std::string csv_cell(const std::string& cell);
/// One row with its line end.
std::string csv_row(const std::vector<std::string>& cells);
/// A cell as it was before that apostrophe.
std::string_view without_formula_guard(std::string_view cell);

}  // namespace teinei::text
