#include "formats/parsers.h"
#include "teinei/error.h"

namespace teinei::formats {
namespace {

constexpr std::string_view kBlanks = " \t\f";

std::string_view after_blanks(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(kBlanks), text.size()));
}

/// Takes the key and its separator off the line.
std::string_view take_key(std::string_view& line) {
  std::size_t end = 0;
  while (end < line.size() && std::string_view("=: \t\f").find(line[end]) == std::string_view::npos)
    end += line[end] == '\\' ? 2 : 1;
  const std::string_view key = line.substr(0, end);
  line = after_blanks(line.substr(key.size()));
  if (line.starts_with('=') || line.starts_with(':')) line = after_blanks(line.substr(1));
  return key;
}

}  // namespace

Segments parse_properties(const text::TextFile& file) {
  const std::string_view text = file.text();
  Segments segments;
  bool continued = false;
  for (const Span span : line_spans(text, {0, text.size()})) {
    std::string_view line = after_blanks(span.of(text));
    if (!continued && (line.empty() || line.starts_with('#') || line.starts_with('!'))) continue;
    text::MappedText key;
    bool valid = continued || unescape(text, span_in(text, take_key(line)), key);
    if (!continued)
      segments.push_back({.key = std::string(key.text()), .source = source_in_key(key.text())});
    continued = (line.size() - (line.find_last_not_of('\\') + 1)) % 2 == 1;
    valid = valid && unescape(text, span_in(text, line), segments.back().text);
    if (!valid)
      throw Error(file.name(), file.line_at(span.begin),
                  "a \\u escape lacks its four hexadecimal digits; mend it");
  }
  return segments;
}

}  // namespace teinei::formats
