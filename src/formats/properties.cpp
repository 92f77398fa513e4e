#include <fmt/core.h>
#include <unicode/unistr.h>

#include <algorithm>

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

/// Before Java 9 a file was read as Latin-1, so one that is not plainly Unicode gets escapes.
std::shared_ptr<Slot> slot_at(std::string_view file, Span line, bool unicode) {
  const std::string separator =
      line.of(file).find_first_of("=:") == std::string_view::npos ? "=" : "";
  const auto spell = [=](std::string_view translation, std::string_view /*raw*/) {
    std::string escaped =
        separator + (translation.starts_with(' ') ? "\\" : "") + escape(translation);
    if (unicode) return escaped;
    const auto units = icu::UnicodeString::fromUTF8(escaped);
    escaped.clear();
    for (int32_t i = 0; i < units.length(); ++i) {
      escaped += units[i] < 0x80 ? std::string(1, static_cast<char>(units[i]))
                                 : fmt::format("\\u{:04X}", static_cast<int>(units[i]));
    }
    return escaped;
  };
  return std::make_shared<Slot>(
      Slot{{line.end, line.end},
           spell,
           {line_above(file, line.begin, "# " + std::string(kReviewNote))}});
}

}  // namespace

Segments parse_properties(const text::TextFile& file) {
  const std::string_view text = file.text();
  Segments segments;
  bool continued = false;
  const bool unicode = file.encoding().starts_with("UTF") &&
                       std::ranges::any_of(text, [](unsigned char c) { return c >= 0x80; });
  for (const Span span : line_spans(text, {0, text.size()})) {
    std::string_view line = after_blanks(span.of(text));
    if (!continued && (line.empty() || line.starts_with('#') || line.starts_with('!'))) continue;
    text::MappedText key;
    bool valid = continued || unescape(text, span_in(text, take_key(line)), key);
    if (!continued)
      segments.push_back({.key = std::string(key.text()), .source = source_in_key(key.text())});
    if (!continued && line.empty()) segments.back().slot = slot_at(text, span, unicode);
    continued = (line.size() - (line.find_last_not_of('\\') + 1)) % 2 == 1;
    valid = valid && unescape(text, span_in(text, line), segments.back().text);
    if (!valid)
      throw Error(file.name(), file.line_at(span.begin),
                  "a \\u escape lacks its four hexadecimal digits; mend it");
  }
  return segments;
}

}  // namespace teinei::formats
