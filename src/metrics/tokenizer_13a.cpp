#include "metrics/tokenizer_13a.h"

#include "text/unicode.h"

namespace teinei::metrics {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_separator(char c) { return c == '.' || c == ','; }

/// Scans as a regular expression's substitution does: a matched pair is not looked at again.
template <class Matches>
std::string space_pairs(std::string_view text, bool space_before, Matches matches) {
  std::string spaced;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (i + 1 == text.size() || !matches(text[i], text[i + 1])) {
      spaced += text[i];
      continue;
    }
    if (space_before) spaced += ' ';
    spaced += {text[i], ' ', text[i + 1]};
    if (!space_before) spaced += ' ';
    ++i;
  }
  return spaced;
}

}  // namespace

std::string space_like_13a(std::string_view line) {
  std::string text(line);
  for (const auto& [entity, character] : {std::pair{"<skipped>", ""},
                                          {"&quot;", "\""},
                                          {"&amp;", "&"},
                                          {"&lt;", "<"},
                                          {"&gt;", ">"}}) {
    text = text::replace_all(text, entity, character);
  }
  std::string spaced = " ";
  for (const char c : text) {
    if (std::string_view("{|}~[\\]^_`!\"#$%&()*+:;<=>?@/").find(c) != std::string_view::npos) {
      spaced += {' ', c, ' '};
    } else {
      spaced += c;
    }
  }
  spaced = space_pairs(spaced + ' ', false,
                       [](char a, char b) { return !is_digit(a) && is_separator(b); });
  spaced =
      space_pairs(spaced, true, [](char a, char b) { return is_separator(a) && !is_digit(b); });
  return space_pairs(spaced, false, [](char a, char b) { return is_digit(a) && b == '-'; });
}

}  // namespace teinei::metrics
