#include "translate/kept.h"

#include <algorithm>

#include "text/inline_syntax.h"
#include "text/unicode.h"

namespace teinei::translate {
namespace {

using Kind = text::Region::Kind;
constexpr auto kNone = std::string_view::npos;
// How far the end of an element is looked for.
constexpr std::size_t kReach = 2048;

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }

/// The element that the first `size` bytes open.
std::optional<Kept> element(std::string_view rest, std::size_t size,
                            std::span<const std::string> ignore_tags) {
  rest = rest.substr(0, kReach);
  std::string opener(rest.substr(0, size));
  std::string closer = "]";
  if (opener.starts_with('<')) {
    opener.resize(opener.find_first_of(" >\t\n"));
    closer = "</" + opener.substr(1) + ">";
  } else if (opener != "[") {
    if (rest.starts_with("**")) size = 2;
    closer = opener = rest.substr(0, size);
    if (opener.find_first_not_of("*_~") != kNone || rest.substr(size).starts_with(' ')) return {};
  }
  std::size_t close = rest.find(closer, size);
  for (std::size_t nested = size;
       opener != closer && close != kNone && (nested = rest.find(opener, nested)) < close;
       nested += opener.size()) {
    if (opener == "[" || !is_lower(rest[nested + opener.size()]))
      close = rest.find(closer, close + 1);
  }
  if (close == kNone) return {};
  const std::size_t end =
      close +
      (opener == "[" ? text::match_inline_syntax(rest.substr(close)).value().size : closer.size());
  // These hold code, which XLIFF and Android keep from translators.
  const bool code =
      std::ranges::count(std::array<std::string_view, 5>{"<ph", "<bpt", "<ept", "<it", "<xliff:g"},
                         opener) > 0 ||
      rest.substr(0, size).find("translate=\"no\"") != kNone;
  return code || std::ranges::count(ignore_tags, opener.substr(1)) > 0 ? Kept{end}
                                                                       : Kept{end, {{size, close}}};
}

}  // namespace

std::optional<Kept> match_syntax(std::string_view rest, std::span<const std::string> ignore_tags) {
  if (rest.starts_with('\n') || rest.starts_with('\r') || rest.starts_with('\t') ||
      rest.starts_with('|'))
    return Kept{.size = 1, .boundary = true};
  if (rest.starts_with("%%")) return Kept{2};
  if (rest.starts_with("\\(") || rest.starts_with("$t(")) {
    if (const std::size_t close = rest.substr(0, kReach).find(')'); close != kNone)
      return Kept{close + 1};
  }
  const auto syntax = text::match_inline_syntax(rest);
  if (!syntax) return {};
  const bool heading = rest.starts_with("<h") || rest.starts_with("<blockquote");
  if (syntax->kind == Kind::boundary)
    return Kept{.size = heading ? rest.find('>') + 1 : syntax->size, .boundary = true};
  if (rest.starts_with('$') && rest.substr(syntax->size).starts_with('$'))
    return Kept{syntax->size + 1};
  return (syntax->kind == Kind::markup ? element(rest, syntax->size, ignore_tags) : std::nullopt)
      .value_or(Kept{syntax->size});
}

std::optional<Kept> match_code(std::string_view rest) {
  std::string_view word = rest.substr(0, rest.substr(0, kReach).find_first_of(" \t\r\n<[{\"'"));
  word = word.substr(0, word.find_last_not_of(word.ends_with("()") ? "" : ".,;:!?)") + 1);
  if (word.size() < 2) return std::nullopt;
  if (word[0] == '_' && word[1] != '_') {
    const std::size_t close = rest.substr(0, kReach).find('_', 1);
    if (close != kNone && (close + 1 == rest.size() || !is_lower(rest[close + 1])))
      return Kept{close + 1, {{1, close}}};
  }
  const auto starts = [&](std::initializer_list<std::string_view> marks) {
    return std::ranges::any_of(marks, [&](std::string_view mark) {
      return word.size() > mark.size() && word.starts_with(mark) &&
             (is_lower(word[mark.size()]) || is_upper(word[mark.size()]));
    });
  };
  const bool marked = starts({"--", "@", "#", ":", "/", "./", "~/", "../", "C:\\"}) ||
                      (starts({"."}) && is_lower(word[1]));
  const bool shortcut = std::ranges::any_of(
      std::array{"Ctrl+", "Alt+", "Shift+", "Cmd+", "Command+", "Option+", "Win+"},
      [&](const char* key) { return word.starts_with(key); });
  return marked || shortcut || word.ends_with("()") ? std::optional(Kept{word.size()})
                                                    : std::nullopt;
}

NameFinder::NameFinder(std::string_view text, const Backend& backend)
    : text_(text), backend_(backend) {
  const auto words = text::split_words(text);
  capitals_tell_ = std::ranges::any_of(
      words, [](std::string_view word) { return is_lower(word[0]) && word.size() > 1; });
}

std::pair<std::size_t, bool> NameFinder::word_at(std::size_t at) const {
  std::size_t end = at;
  if (text::is_letter_or_digit(text::next_code_point(text_, end))) {
    // Addresses, file names and identifiers are one word.
    for (std::size_t next = end; next < text_.size();) {
      const char32_t c = text::next_code_point(text_, next);
      if (text::is_letter_or_digit(c)) {
        end = next;
      } else if (next > end + 1 || (c != '.' && c != '@' && c != '_')) {
        break;
      }
    }
  }
  const std::string_view word = text_.substr(at, end - at);
  const std::size_t dot = word.rfind('.');
  const bool file_name =
      dot != kNone && dot > 1 && dot + 2 < word.size() && is_lower(word[dot + 1]);
  // F5 and v1.2, but not 5th, 7am or 80s.
  const bool code =
      (is_upper(word[0]) || is_lower(word[0])) && word.find_first_of("0123456789") != kNone;
  const bool thousands = word.size() > 1 &&
                         word.find_first_not_of("0123456789.") == word.size() - 1 &&
                         std::string_view("kKMB").find(word.back()) != kNone;
  const bool key =
      text_.substr(0, at).ends_with("ress ") &&
      std::ranges::count(std::array<std::string_view, 9>{"Enter", "Return", "Esc", "Escape", "Tab",
                                                         "Space", "Shift", "Delete", "Backspace"},
                         word) > 0;
  const bool identifier = key || file_name || code || thousands ||
                          (word.size() > 1 && word.find_first_of("@_") != kNone);
  return {word.size(), identifier || (word != " " && backend_.lacks(word, likeness_of(word, at)))};
}

NameLikeness NameFinder::likeness_of(std::string_view word, std::size_t at) const {
  if (word.size() < 2 || word.find('.') != kNone ||
      std::isdigit(static_cast<unsigned char>(word[0])) != 0)
    return NameLikeness::none;
  const bool inner_capital = std::ranges::any_of(word.substr(1), is_upper);
  if (inner_capital && std::ranges::any_of(word, is_lower)) return NameLikeness::sure;
  if (!capitals_tell_ || !is_upper(word[0]) || word == "OK" || word == "TV" ||
      word.ends_with("days") || word == "AM" || word == "PM")
    return NameLikeness::none;
  const std::size_t before = at == 0 ? kNone : text_.find_last_not_of(" \"'(", at - 1);
  if (inner_capital ||
      (before != kNone &&
       (std::isalnum(static_cast<unsigned char>(text_[before])) != 0 || text_[before] == ',')))
    return NameLikeness::sure;
  // Any word has a capital at the start of a sentence, so there a name needs what follows it.
  const std::string_view after = text_.substr(at + word.size());
  if (word.ends_with("ing") || word.ends_with("ion") || word.ends_with("ly") || word.ends_with('s'))
    return NameLikeness::none;
  const bool followed =
      std::ranges::any_of(std::array{"'s ", "’s ", " is ", " was ", " has ", " and I ", " said ",
                                     " will ", " lives ", " likes ", " works "},
                          [&](const char* follower) { return after.starts_with(follower); }) ||
      (before != kNone &&
       std::ranges::any_of(std::array{"Mr.", "Mrs.", "Ms.", "Dr."}, [&](const char* title) {
         return text_.substr(0, before + 1).ends_with(title);
       }));
  return followed ? NameLikeness::possible : NameLikeness::none;
}

}  // namespace teinei::translate
