#include <unicode/unistr.h>

#include <charconv>

#include "formats/parsers.h"
#include "text/unicode.h"

namespace teinei::formats {
namespace {

constexpr auto kNone = std::string_view::npos;
constexpr std::size_t kUnitEscape = 6;

std::optional<char16_t> unit_escaped_at(std::string_view text) {
  unsigned unit = 0;
  const bool whole = text.size() >= kUnitEscape &&
                     (text.starts_with("\\u") || text.starts_with("\\U")) &&
                     std::from_chars(&text[2], text.data() + kUnitEscape, unit, 16).ptr ==
                         text.data() + kUnitEscape;
  return whole ? std::optional(static_cast<char16_t>(unit)) : std::nullopt;
}

}  // namespace

bool unescape(std::string_view file, Span span, text::MappedText& out) {
  file = file.substr(0, span.end);
  for (std::size_t at = span.begin; at < span.end;) {
    const std::size_t slash = std::min(file.find('\\', at), span.end);
    if (slash > at) out.copy(file, {at, slash});
    if (slash + 1 >= span.end) break;
    at = slash + 1;
    if (const auto unit = unit_escaped_at(file.substr(slash))) {
      icu::UnicodeString units(*unit);
      at = slash + kUnitEscape;
      if (const auto trail = U16_IS_LEAD(*unit) ? unit_escaped_at(file.substr(at)) : std::nullopt) {
        units += *trail;
        at += kUnitEscape;
      }
      std::string spelled;
      out.replace({slash, at}, units.toUTF8String(spelled));
      continue;
    }
    if (file[at] == 'u') return false;
    const std::size_t control = std::string_view("nrt").find(file[at]);
    text::next_code_point(file, at);
    out.replace({slash, at}, control != kNone ? std::string_view("\n\r\t").substr(control, 1)
                                              : file.substr(slash + 1, at - slash - 1));
  }
  return true;
}

std::string escape(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const std::size_t special = std::string_view("\n\r\t\"\\").find(c);
    if (special != kNone) escaped += '\\';
    escaped += special != kNone ? "nrt\"\\"[special] : c;
  }
  return escaped;
}

std::shared_ptr<Slot> quoted_slot(Span span, std::string before, std::string after) {
  return std::make_shared<Slot>(Slot{span, [before = std::move(before), after = std::move(after)](
                                               std::string_view text, std::string_view /*raw*/) {
                                       return before + escape(text) + after;
                                     }});
}

Edit line_above(std::string_view file, std::size_t offset, std::string_view line) {
  const std::size_t start = offset == 0 ? 0 : file.find_last_of("\r\n", offset - 1) + 1;
  const bool crlf =
      file.substr(std::min(file.find_first_of("\r\n"), file.size())).starts_with("\r\n");
  return {{start, start}, std::string(line) + (crlf ? "\r\n" : "\n")};
}

std::size_t end_of_quoted(std::string_view file, std::size_t open) {
  for (std::size_t at = open + 1; (at = file.find_first_of("\"\\", at)) != kNone; at += 2) {
    if (file[at] == '"') return at + 1;
  }
  return kNone;
}

std::vector<Span> line_spans(std::string_view file, Span within) {
  std::vector<Span> lines;
  for (std::size_t at = within.begin; at < within.end;) {
    std::size_t end = at;
    while (end < within.end && file[end] != '\n' && file[end] != '\r') ++end;
    lines.push_back({at, end});
    at = end + (file.substr(end, 2) == "\r\n" ? 2 : 1);
  }
  return lines;
}

void join_wrapped(Span line_break, text::MappedText& out) {
  const char32_t last = text::last_code_point(out.text());
  if (last != 0 && !text::is_japanese(last) && last != U'、') out.replace(line_break, " ");
}

std::string source_in_key(std::string_view key) {
  return key.find(' ') != kNone ? std::string(key) : "";
}

}  // namespace teinei::formats
