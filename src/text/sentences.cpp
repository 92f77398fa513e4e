#include "text/sentences.h"

#include <unicode/brkiter.h>
#include <unicode/utext.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>

#include "teinei/error.h"
#include "text/regions.h"
#include "text/unicode.h"

namespace teinei::text {
namespace {

icu::BreakIterator& breaks_of(const std::string& language) {
  thread_local std::map<std::string, std::unique_ptr<icu::BreakIterator>> made;
  auto& breaks = made[language];
  UErrorCode status = U_ZERO_ERROR;
  if (!breaks)
    breaks.reset(
        icu::BreakIterator::createSentenceInstance((language + "@ss=standard").c_str(), status));
  if (U_FAILURE(status) != 0) throw Error("ICU has no sentence rules; reinstall it");
  return *breaks;
}

/// Titles and initials that ICU's list lacks.
bool ends_with_abbreviation(std::string_view sentence) {
  const std::string_view word = sentence.substr(sentence.find_last_of(" (") + 1);
  const bool initial =
      word.size() == 2 && word[0] >= 'A' && word[0] <= 'Z' && word[1] == '.' && word[0] != 'I';
  return initial || word == "Dr." || word == "St." || word == "Ms." || word == "Mt." ||
         word == "Gen.";
}

}  // namespace

std::vector<std::string_view> split_sentences(std::string_view text, const std::string& language) {
  text = trim(text);
  if (text.empty()) return {};
  if (language == "en" && text.find_first_of(".!?\n") >= text.size() - 1) return {text};
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUTextPointer utf8(
      utext_openUTF8(nullptr, text.data(), static_cast<std::int64_t>(text.size()), &status));
  icu::BreakIterator& breaks = breaks_of(language);
  breaks.setText(utf8.getAlias(), status);

  // A long quotation is translated sentence by sentence like other text.
  constexpr std::size_t kLongestKeptWhole = 200;
  std::vector<Region> regions;
  find_regions(text, {0, text.size()}, regions);
  auto region = regions.begin();
  std::vector<std::string_view> sentences;
  std::size_t begin = 0;
  for (int32_t next = breaks.next(); next != icu::BreakIterator::DONE; next = breaks.next()) {
    const auto end = static_cast<std::size_t>(next);
    while (region != regions.end() && region->span.end <= end) ++region;
    const bool inside = region != regions.end() && region->span.begin < end &&
                        (region->span.size() <= kLongestKeptWhole || region->inner.size() == 0);
    if (inside) continue;
    const std::string_view sentence = trim(text.substr(begin, end - begin));
    if (end < text.size() && ends_with_abbreviation(sentence)) continue;
    if (!sentence.empty()) sentences.push_back(sentence);
    begin = end;
  }
  return sentences;
}

std::pair<std::string_view, std::string_view> halve_between_clauses(std::string_view sentence) {
  constexpr std::size_t kShortestClause = 12;
  const std::size_t middle = sentence.size() / 2;
  const auto starts_clause = [](std::string_view rest) {
    const std::string_view word = rest.substr(0, rest.find_first_of(" '"));
    return std::ranges::count(std::array<std::string_view, 10>{"I", "we", "you", "he", "she", "it",
                                                               "they", "there", "then", "that"},
                              word) > 0;
  };
  for (std::size_t distance = 0; distance + kShortestClause < middle; ++distance) {
    for (const std::size_t at : {middle - distance, middle + distance}) {
      const std::string_view rest = sentence.substr(at);
      const bool joined = std::ranges::any_of(
          std::array<std::string_view, 5>{", and ", ", but ", ", so ", " but ", ", because "},
          [&](std::string_view joint) {
            return rest.starts_with(joint) && starts_clause(rest.substr(joint.size()));
          });
      if (joined || rest.starts_with("; "))
        return {trim(sentence.substr(0, at + 1)), trim(rest.substr(1))};
    }
  }
  return {sentence, {}};
}

std::pair<std::string_view, std::string_view> halve(std::string_view sentence) {
  const std::size_t middle = sentence.size() / 2;
  const std::size_t reach = sentence.size() / 4;
  for (const std::string_view mark : {"; ", ": ", ", and ", ", but ", ", ", " "}) {
    const std::size_t after = sentence.find(mark, middle);
    const std::size_t before = sentence.rfind(mark, middle);
    const std::size_t ahead = after - middle;
    const std::size_t behind = before == std::string_view::npos ? before : middle - before;
    if (std::min(ahead, behind) > reach) continue;
    const std::size_t cut = (ahead < behind ? after : before) + 1;
    return {trim(sentence.substr(0, cut)), trim(sentence.substr(cut))};
  }
  const std::size_t cut = drop_last_code_point(sentence.substr(0, middle + 1)).size();
  if (cut == 0) return {sentence, {}};
  return {sentence.substr(0, cut), sentence.substr(cut)};
}

}  // namespace teinei::text
