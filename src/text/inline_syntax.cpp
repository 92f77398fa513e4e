#include "text/inline_syntax.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "text/unicode.h"

namespace teinei::text {
namespace {

using Kind = Region::Kind;
using Match = std::optional<InlineSyntax>;
constexpr auto kNone = std::string_view::npos;

// How far a closing mark is looked for. It keeps a line full of opening marks linear.
constexpr std::size_t kReach = 2048;

bool is_alpha(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; }
bool is_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

template <class Predicate>
std::size_t skip(std::string_view text, std::size_t at, Predicate predicate) {
  while (at < text.size() && predicate(text[at])) ++at;
  return at;
}

Match through(std::string_view rest, std::size_t from, std::string_view closer, Kind kind) {
  const std::size_t at = rest.substr(0, kReach).find(closer, from);
  return at == kNone ? Match{} : InlineSyntax{kind, at + closer.size()};
}

Match code_span(std::string_view rest) {
  const std::size_t ticks = skip(rest, 0, [](char c) { return c == '`'; });
  return through(rest, ticks, rest.substr(0, ticks), Kind::opaque)
      .value_or(InlineSyntax{Kind::markup, ticks});
}

Match tag(std::string_view rest) {
  static constexpr std::array<std::string_view, 7> kLiteral{"code", "kbd",    "pre",  "samp",
                                                            "tt",   "script", "style"};
  static constexpr std::array<std::string_view, 15> kBlock{
      "br", "p",  "div", "li", "ul",    "ol",      "td",    "th",
      "tr", "dt", "dd",  "hr", "table", "section", "option"};
  static constexpr std::array<std::string_view, 8> kTitleOrQuote{"h1", "h2", "h3", "h4",
                                                                 "h5", "h6", "q",  "blockquote"};
  if (rest.starts_with("<!--")) return through(rest, 4, "-->", Kind::markup);
  const std::size_t name_begin = rest.starts_with("</") ? 2 : 1;
  const std::size_t name_end = skip(rest, name_begin, is_word);
  if (name_end == name_begin) return {};
  const std::size_t close = rest.substr(0, kReach).find_first_of("<>", name_end);
  if (close == kNone || rest[close] == '<') return {};
  const std::string_view name = rest.substr(name_begin, name_end - name_begin);
  const std::string lower = ascii_lower(name);
  const auto among = [&](const auto& names) { return std::ranges::count(names, lower) > 0; };
  // "x<3なら、y>0" compares; a tag with Japanese inside has it in an attribute.
  const std::string_view inside = rest.substr(name_end, close - name_end);
  if (inside.find('=') == kNone && any_code_point(inside, is_japanese)) return {};
  if (name_begin == 1 && (among(kLiteral) || among(kTitleOrQuote))) {
    const Kind kind =
        lower.starts_with('h') || lower == "blockquote" ? Kind::boundary : Kind::opaque;
    if (const Match whole = through(rest, close, "</" + std::string(name) + ">", kind))
      return whole;
  }
  if (among(kBlock)) return InlineSyntax{Kind::boundary, close + 1};
  const bool stands_for_text = rest[close - 1] == '/' || inside.starts_with("://");
  return InlineSyntax{stands_for_text ? Kind::opaque : Kind::markup, close + 1};
}

/// {name}, {0,number}, {{ anything }}, {% anything %}. Braces around prose are no placeholder.
Match braces(std::string_view rest, std::size_t open) {
  const std::string_view from = rest.substr(open);
  if (from.starts_with("{{")) return through(rest, open, "}}", Kind::opaque);
  if (from.starts_with("{%")) return through(rest, open, "%}", Kind::markup);
  const std::size_t close = rest.substr(0, kReach).find_first_of("{}", open + 1);
  if (close == kNone || rest[close] == '{') return {};
  if (open == 0 && any_code_point(rest.substr(0, close), is_hiragana)) return {};
  return InlineSyntax{from.starts_with("{#") ? Kind::markup : Kind::opaque, close + 1};
}

/// %s, %1$d, %.2f, %@, %1, %(name)s, %{name}, %name%.
Match percent(std::string_view rest) {
  if (rest.starts_with("%{")) return braces(rest, 1);
  std::size_t at = 1;
  if (rest.starts_with("%(")) {
    at = skip(rest, 2, is_word);
    if (!rest.substr(at).starts_with(')')) return {};
    ++at;
  }
  const std::size_t flags_end =
      skip(rest, at, [](char c) { return std::string_view("0123456789$.#-+").find(c) != kNone; });
  std::size_t end = skip(rest, flags_end, [](char c) { return is_word(c) || c == '@'; });
  if (end == flags_end) end = skip(rest, at, [](char c) { return c >= '0' && c <= '9'; });
  return end > at ? InlineSyntax{Kind::opaque, end} : Match{};
}

Match url(std::string_view rest) {
  if (!rest.starts_with("http://") && !rest.starts_with("https://") && !rest.starts_with("www.")) {
    return {};
  }
  // Japanese prose follows a URL with no space, so Japanese counts as part of it only where it
  // starts a path segment or a value.
  std::size_t end = 0;
  bool in_japanese_part = false;
  for (std::size_t next = 0; next < rest.size(); end = next) {
    const char32_t c = next_code_point(rest, next);
    if (c < 0x80) {
      if (c <= ' ' || std::string_view("<>\"`()").find(static_cast<char>(c)) != kNone) break;
      in_japanese_part = false;
    } else {
      const bool starts_part = std::string_view("/=#_").find(rest[end - 1]) != kNone;
      const bool is_particle = std::u32string_view(U"をにではがのへとか").find(c) != kNone;
      in_japanese_part = in_japanese_part || (starts_part && !is_particle);
      if (!in_japanese_part || !is_letter_or_digit(c)) break;
    }
  }
  while (std::string_view(".,!?;:").find(rest[end - 1]) != kNone) --end;
  return InlineSyntax{Kind::opaque, end};
}

Match entity(std::string_view rest) {
  const std::size_t end = skip(rest, rest.starts_with("&#") ? 2 : 1, is_word);
  if (end < 3 || !rest.substr(end).starts_with(';')) return {};
  return InlineSyntax{Kind::markup, end + 1};
}

}  // namespace

std::optional<InlineSyntax> match_inline_syntax(std::string_view rest) {
  const char second = rest.size() > 1 ? rest[1] : '\0';
  switch (rest[0]) {
    case '`':
      return code_span(rest);
    case '<':
      return tag(rest);
    case '{':
      return braces(rest, 0);
    case '%':
      return percent(rest);
    case '$':
      if (second == '{') return braces(rest, 1);
      return is_alpha(second) ? InlineSyntax{Kind::opaque, skip(rest, 1, is_word)} : Match{};
    case '&':
      return entity(rest);
    case 'h':
    case 'w':
      return url(rest);
    case '\\':
      return second == 'n' || second == 'r' ? InlineSyntax{Kind::boundary, 2} : Match{};
    case '*':
    case '[':
      return InlineSyntax{Kind::markup, 1};
    case '_':
    case '~':
      return second == rest[0] ? InlineSyntax{Kind::markup, 2} : Match{};
    case ']':
      return (second == '(' ? through(rest, 2, ")", Kind::markup) : Match{})
          .value_or(InlineSyntax{Kind::markup, 1});
    default:
      return {};
  }
}

}  // namespace teinei::text
