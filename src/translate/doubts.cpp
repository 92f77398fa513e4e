#include "translate/doubts.h"

#include <algorithm>

#include "text/unicode.h"

namespace teinei::translate {
namespace {

/// Of the mean log-probability. docs/figures.md shows what it catches.
constexpr float kLeastConfidence = -1.0F;

struct Number {
  Span span;
  /// Without separators.
  std::string digits;
};

std::vector<Number> numbers_in(std::string_view text) {
  std::vector<Number> numbers;
  std::size_t joinable_at = std::string_view::npos;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t begin = at;
    char32_t c = text::next_code_point(text, at);
    if (c >= U'０' && c <= U'９') c -= U'０' - '0';
    if (c >= '0' && c <= '9') {
      if (begin != joinable_at) numbers.push_back({{begin, at}});
      numbers.back().span.end = joinable_at = at;
      numbers.back().digits += static_cast<char>(c);
    } else if (!numbers.empty() && numbers.back().span.end == begin &&
               std::u32string_view(U".,．，\u202F\u00A0").find(c) != std::u32string_view::npos) {
      joinable_at = at;
    }
  }
  return numbers;
}

/// Without the zeros that a language may put into a word: 30,000 is 3万, and 7:00 is 7時.
std::string_view significant(std::string_view digits) {
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
  return digits.substr(0, digits.find_last_not_of('0') + 1);
}

std::vector<Number> lost_numbers(std::string_view source, std::string_view translation) {
  std::vector<Number> lost = numbers_in(source);
  if (lost.empty()) return lost;
  const std::vector<Number> found = numbers_in(translation);
  const bool scaled = text::any_code_point(translation, [](char32_t c) {
    return std::u32string_view(U"百千万億兆").find(c) != std::u32string_view::npos;
  });
  std::erase_if(lost, [&](const Number& number) {
    const std::string_view digits = significant(number.digits);
    constexpr std::array<std::string_view, 10> kKanji{"零", "一", "二", "三", "四",
                                                      "五", "六", "七", "八", "九"};
    if (digits.empty())
      return number.digits.size() > 1 || translation.find("ゼロ") != std::string_view::npos ||
             std::ranges::count(found, "0", &Number::digits) > 0;
    if (number.digits.size() == 1 &&
        translation.find(kKanji.at(digits[0] - '0')) != std::string_view::npos)
      return true;
    return std::ranges::any_of(found, [&](const Number& other) {
      return scaled || number.digits[0] == '0' ? significant(other.digits) == digits
                                               : other.digits == number.digits;
    });
  });
  return lost;
}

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
  if (candidate.score < kLeastConfidence) doubts.push_back(Doubt::low_confidence);
  if (candidate.has_unknown || (untranslated && text::split_words(sentence.source).size() > 2))
    doubts.push_back(Doubt::unknown);
  if (repeats(text) && !repeats(sentence.source)) doubts.push_back(Doubt::repetition);
  if (has_odd_length(sentence.source, text)) doubts.push_back(Doubt::length);
  if (!keeps_stand_ins(sentence, text)) doubts.push_back(Doubt::placeholder);
  if (!lost_numbers(sentence.source, text).empty()) doubts.push_back(Doubt::number);
  return doubts;
}

bool stand_in_for_lost_numbers(Sentence& sentence, std::string_view translation) {
  bool changed = false;
  const std::vector<Number> lost = lost_numbers(sentence.source, translation);
  for (auto number = lost.rbegin(); number != lost.rend(); ++number) {
    const Span span = number->span;
    const auto letter_at = [&](std::size_t i) {
      return i < sentence.source.size() &&
             std::isalpha(static_cast<unsigned char>(sentence.source[i])) != 0;
    };
    const std::string letter = free_symbol(sentence);
    if (letter.empty() || letter_at(span.begin - 1) || letter_at(span.end)) continue;
    const std::string digits(span.of(sentence.source));
    const auto count = std::ranges::find(sentence.stand_ins, digits, &StandIn::symbol);
    if (count != sentence.stand_ins.end()) {
      count->symbol = letter;
    } else {
      sentence.stand_ins.push_back({letter, {{digits}}});
    }
    sentence.source.replace(span.begin, span.size(), letter);
    changed = true;
  }
  return changed;
}

}  // namespace teinei::translate
