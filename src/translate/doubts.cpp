#include "translate/doubts.h"

#include <algorithm>

#include "text/unicode.h"
#include "translate/numbers.h"

namespace teinei::translate {
namespace {

/// Whether some stretch comes again and again in a row: a short one four times, a long one twice.
bool repeats(std::string_view text) {
  for (std::size_t period = 3; period <= std::min<std::size_t>(text.size() / 2, 90); ++period) {
    const std::size_t enough = std::max<std::size_t>(period, 15);
    std::size_t run = 0;
    for (std::size_t i = period; i < text.size(); ++i) {
      run = text[i] == text[i - period] ? run + 1 : 0;
      if (run >= enough) return true;
    }
  }
  return false;
}

template <class Predicate>
std::vector<std::string_view> runs_of(std::string_view text, Predicate holds) {
  std::vector<std::string_view> runs;
  for (std::size_t begin = 0, at = 0; at < text.size();) {
    const std::size_t here = at;
    if (!holds(text::next_code_point(text, at))) {
      begin = at;
    } else {
      if (begin == here) runs.emplace_back();
      runs.back() = text.substr(begin, at - begin);
    }
  }
  return runs;
}

bool is_latin(char32_t c) { return c < 0x80 && std::isalpha(static_cast<int>(c)) != 0; }

bool has_twin(std::vector<std::string_view> words, std::size_t least_bytes) {
  std::erase_if(words, [=](std::string_view word) { return word.size() < least_bytes; });
  std::ranges::sort(words);
  return std::ranges::adjacent_find(words) != words.end();
}

/// ファイルをファイルしました: a model that lacks a word says its neighbour again.
bool doubles_loanword(std::string_view source, std::string_view translation) {
  return has_twin(runs_of(translation,
                          [](char32_t c) { return (c >= U'ァ' && c <= U'ヶ') || c == U'ー'; }),
                  9) &&
         !has_twin(runs_of(text::ascii_lower(source), is_latin), 3);
}

/// Japanese takes Latin letters from the source, but for a few abbreviations.
bool has_stray_letters(std::string_view source, std::string_view translation) {
  const std::string lower =
      text::ascii_lower(source) + " ok pc cm it ai id url tシャツ x線 eメール";
  return std::ranges::any_of(runs_of(translation, is_latin), [&](std::string_view word) {
    return lower.find(text::ascii_lower(word)) == std::string::npos;
  });
}

bool has_odd_length(std::string_view source, std::string_view translation) {
  // In bytes, translations are about as long as their English, and up to three times in Indic
  // scripts.
  const std::size_t scale =
      text::any_code_point(translation, [](char32_t c) { return c >= 0x900 && c < 0xA00; }) ? 3 : 1;
  return translation.empty() || 2 * translation.size() + 20 < source.size() * scale ||
         translation.size() > (3 * source.size() + 30) * scale;
}

}  // namespace

std::vector<Doubt> doubts_of(const Sentence& sentence, const Candidate& candidate,
                             std::string_view language) {
  const std::string_view text = candidate.text;
  const bool untranslated =
      language == "ja" ? !text::any_code_point(text, text::is_japanese) : text == sentence.source;
  std::vector<Doubt> doubts;
  if (!candidate.complete) doubts.push_back(Doubt::cut_off);
  if (candidate.unsure) doubts.push_back(Doubt::low_confidence);
  if (candidate.has_unknown || (language == "ja" && has_stray_letters(sentence.source, text)) ||
      (untranslated && text::split_words(sentence.source).size() > 2))
    doubts.push_back(Doubt::unknown);
  if ((repeats(text) && !repeats(sentence.source)) || doubles_loanword(sentence.source, text))
    doubts.push_back(Doubt::repetition);
  if (has_odd_length(sentence.source, text)) doubts.push_back(Doubt::length);
  const bool kept = keeps_stand_ins(sentence, text);
  const bool only_numbers = std::ranges::all_of(sentence.stand_ins, [](const StandIn& stand_in) {
    return stand_in.parts.front().literal.find_first_of("0123456789") == 0;
  });
  if (!kept && !only_numbers) doubts.push_back(Doubt::placeholder);
  if ((!kept && only_numbers) || loses_number(sentence.source, text))
    doubts.push_back(Doubt::number);
  return doubts;
}

}  // namespace teinei::translate
