#include <algorithm>

#include "formats/locales.h"
#include "formats/parsers.h"
#include "teinei/languages.h"
#include "text/csv.h"
#include "text/language_tag.h"

namespace teinei::formats {
namespace {

struct Column {
  enum class Kind : std::uint8_t { other, key, source, translation };
  Kind kind = Kind::other;
  std::string locale;
};
using Kind = Column::Kind;

/// A header such as "de", "ja_JP", "German" or "Japanese (ja)".
Column column_named(std::string_view header) {
  std::string name = text::ascii_lower(text::trim(header));
  const auto among = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, name) > 0;
  };
  if (among({"key", "keys", "id", "identifier", "location", "name", "string id", "no", "キー"}))
    return {Kind::key};
  if (among({"source", "original", "msgid", "source text", "default", "原文", "英語"}))
    return {Kind::source};
  if (among({"target", "translation", "msgstr", "target text", "text", "value", "訳文", "翻訳"}))
    return {Kind::translation};
  // People often write the country for the language.
  if (among({"jp", "jpn", "日本語"})) return {Kind::translation, "ja"};
  if (among({"kr", "한국어", "韓国語"})) return {Kind::translation, "ko"};
  std::string locale(text::trim(header));
  if (const std::size_t open = locale.find('(');
      open != std::string::npos && locale.ends_with(')')) {
    locale = locale.substr(open + 1, locale.size() - open - 2);
  }
  for (const Language& language : languages()) {
    if (!is_locale(locale) && text::ascii_lower(language.name).ends_with(name) && name.size() > 4)
      locale = language.tag;
  }
  if (!is_locale(locale)) return {};
  return {text::primary_language(locale) == "en" ? Kind::source : Kind::translation, locale};
}

/// For a table with no header: each column's language from its text.
std::vector<Column> columns_by_text(const std::vector<text::CsvRow>& rows) {
  std::vector<std::string> samples;
  for (const text::CsvRow& row : std::span(rows).first(std::min<std::size_t>(rows.size(), 200))) {
    samples.resize(std::max(samples.size(), row.cells.size()));
    for (std::size_t i = 0; i < row.cells.size(); ++i)
      samples[i].append(row.cells[i].text()) += '\n';
  }
  std::vector<Column> columns;
  for (const std::string& sample : samples) {
    const Language* language = identify_language(sample);
    const bool keys = columns.empty() && samples.size() > 1 &&
                      sample.find(' ') == std::string::npos &&
                      !text::any_code_point(sample, text::is_japanese);
    const bool english = language != nullptr && language->tag == "en";
    columns.push_back(
        {keys      ? Kind::key
         : english ? Kind::source
                   : Kind::translation,
         std::string(language != nullptr && samples.size() > 2 ? language->tag : "")});
  }
  return columns;
}

/// The row may stop just short of the column.
std::shared_ptr<const Slot> slot_of(std::string_view file, const text::CsvRow& row,
                                    std::size_t column) {
  const bool absent = column == row.spans.size();
  const Span span = absent ? Span{row.spans.back().end, row.spans.back().end} : row.spans[column];
  const std::string separator(absent ? 1 : 0, file[row.spans[0].end]);
  return std::make_shared<Slot>(Slot{
      span, [=](std::string_view text, std::string_view /*raw*/) {
        const std::string cell = text::csv_cell(std::string(text));
        return separator + (span.size() > 0 && !cell.starts_with('"') ? '"' + cell + '"' : cell);
      }});
}

}  // namespace

bool is_tab_separated_header(std::string_view line) {
  const auto cells = text::split(line, '\t');
  const auto count = [&](Kind kind) {
    return std::ranges::count(cells, kind,
                              [](std::string_view cell) { return column_named(cell).kind; });
  };
  return cells.size() > 1 && count(Kind::translation) > 0 &&
         std::ssize(cells) - count(Kind::other) > 1;
}

Segments parse_table(const text::TextFile& file) {
  constexpr std::size_t kTitleRows = 5;
  std::vector<text::CsvRow> rows = text::read_csv(file.text(), file.name());
  std::vector<Column> columns;
  std::size_t first = 0;
  for (std::size_t i = 0; i < std::min(rows.size(), kTitleRows) && first == 0; ++i) {
    columns.clear();
    for (const text::MappedText& cell : rows[i].cells) columns.push_back(column_named(cell.text()));
    const auto named =
        std::ssize(columns) - std::ranges::count(columns, Kind::other, &Column::kind);
    if (std::ranges::count(columns, Kind::translation, &Column::kind) > 0 &&
        (named > 1 || rows[i].cells.size() == rows.back().cells.size()))
      first = i + 1;
  }
  if (first == 0) columns = columns_by_text(rows);

  Segments segments;
  for (text::CsvRow& row : std::span(rows).subspan(first)) {
    row.cells.resize(columns.size());
    const auto cell_of = [&](Kind kind) {
      const auto column = std::ranges::find(columns, kind, &Column::kind);
      return std::string(column != columns.end() ? row.cells[column - columns.begin()].text() : "");
    };
    const std::string source = cell_of(Kind::source);
    const std::string key = cell_of(Kind::key);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (columns[i].kind != Kind::translation) continue;
      segments.push_back(
          {key.empty() ? source : key, std::move(row.cells[i]), source, columns[i].locale});
      if (segments.back().text.text().empty() && i <= row.spans.size() && row.spans.size() > 1)
        segments.back().slot = slot_of(file.text(), row, i);
    }
  }
  return segments;
}

}  // namespace teinei::formats
