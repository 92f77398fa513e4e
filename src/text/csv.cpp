#include "text/csv.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "teinei/error.h"
#include "text/unicode.h"

namespace teinei::text {
namespace {

constexpr auto kNone = std::string_view::npos;

class CsvReader {
 public:
  CsvReader(std::string_view text, char separator) : text_(text), stops_{separator, '\n', '\r'} {}

  /// False at the end, and where a quoted cell is never closed.
  bool next(CsvRow& row) {
    if (at_ >= text_.size()) return false;
    row = {line_, {}};
    do {
      MappedText& cell = row.cells.emplace_back();
      const std::size_t begin = at_;
      if (text_.substr(at_).starts_with('"') && !read_quoted(cell)) {
        unclosed_line_ = line_;
        return false;
      }
      const std::size_t end = std::min(text_.find_first_of(stops_, at_), text_.size());
      if (end > at_) cell.copy(text_, {at_, end});
      row.spans.push_back({begin, end});
      at_ = end + 1;
    } while (at_ <= text_.size() && text_[at_ - 1] == stops_[0]);
    if (at_ < text_.size() && text_.substr(at_ - 1, 2) == "\r\n") ++at_;
    ++line_;
    return true;
  }

  [[nodiscard]] std::size_t unclosed_line() const { return unclosed_line_; }

 private:
  bool read_quoted(MappedText& cell) {
    std::size_t close = at_;
    do {
      close = text_.find('"', close + (close == at_ ? 1 : 2));
    } while (close != kNone && text_.substr(close, 2) == "\"\"");
    // Tab-separated files seldom quote, so there a mark that closes no whole cell is text.
    const bool whole =
        close != kNone && (close + 1 == text_.size() || stops_.find(text_[close + 1]) != kNone);
    if (!whole && (stops_[0] == '\t' || close != kNone)) return true;
    if (!whole) return false;
    line_ += std::ranges::count(text_.substr(at_, close - at_), '\n');
    for (++at_; at_ < close;) {
      const std::size_t mark = text_.find('"', at_);
      cell.copy(text_, {at_, mark});
      if (mark < close) cell.replace({mark, mark + 2}, "\"");
      at_ = mark + 2;
    }
    at_ = close + 1;
    return true;
  }

  std::string_view text_;
  std::string stops_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
  std::size_t unclosed_line_ = 0;
};

/// The one that parts most of the first rows into equally many cells.
char choose_separator(std::string_view text) {
  constexpr int kRows = 30;
  std::pair<int, std::size_t> best{0, 0};
  char chosen = ',';
  for (const char separator : {'\t', ';', ','}) {
    CsvReader reader(text, separator);
    std::map<std::size_t, int> rows_by_width;
    CsvRow row;
    for (int i = 0; i < kRows && reader.next(row); ++i) {
      if (row.cells.size() == 1) continue;
      const std::pair score{++rows_by_width[row.cells.size()], row.cells.size()};
      if (score > best) std::tie(best, chosen) = std::pair(score, separator);
    }
  }
  return chosen;
}

bool needs_guard(std::string_view cell) {
  double number = 0;
  const bool numeric = std::from_chars(cell.data(), cell.data() + cell.size(), number).ptr ==
                       cell.data() + cell.size();
  const std::size_t start = cell.find_first_not_of("' \n");
  return !numeric && start != kNone && std::string_view("=+-@\t\r").find(cell[start]) != kNone;
}

}  // namespace

std::vector<CsvRow> read_csv(std::string_view text, const std::string& file) {
  CsvReader reader(text, choose_separator(text));
  std::vector<CsvRow> rows;
  for (CsvRow row; reader.next(row);) {
    const bool hint = row.line == 1 && row.cells[0].text().starts_with("sep=");
    if (!hint && std::ranges::any_of(row.cells, [](const MappedText& cell) {
          return !trim(cell.text()).empty();
        })) {
      rows.push_back(std::move(row));
    }
  }
  if (reader.unclosed_line() > 0)
    throw Error(file, reader.unclosed_line(), "a quoted cell is never closed; add its closing \"");
  return rows;
}

std::optional<std::string> unquoted(std::string_view cell) {
  CsvRow row;
  if (!cell.starts_with('"') || !CsvReader(cell, '\t').next(row) || row.cells[0].text() == cell)
    return std::nullopt;
  return std::string(row.cells[0].text());
}

std::string csv_cell(const std::string& cell) {
  const std::string guarded = needs_guard(cell) ? "'" + cell : cell;
  return guarded.find_first_of(",;\t\"\r\n") == kNone
             ? guarded
             : '"' + replace_all(guarded, "\"", "\"\"") + '"';
}

std::string csv_row(const std::vector<std::string>& cells) {
  std::string row;
  for (const std::string& cell : cells) {
    row += csv_cell(cell);
    row += &cell == &cells.back() ? '\n' : ',';
  }
  return row;
}

std::string_view without_formula_guard(std::string_view cell) {
  return cell.starts_with('\'') && needs_guard(cell.substr(1)) ? cell.substr(1) : cell;
}

}  // namespace teinei::text
