#include "translate/numbers.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "text/spaced_list.h"
#include "text/unicode.h"

namespace teinei::translate {
namespace {

using text::among;

/// The first few runs of letters, in lower case: fileCount has two.
std::vector<std::string> first_words(std::string_view text) {
  constexpr std::size_t kMost = 8;
  std::vector<std::string> words(1);
  for (std::size_t i = 0; i < text.size() && words.size() < kMost; ++i) {
    const auto c = static_cast<unsigned char>(text[i]);
    if (std::islower(c) == 0 && !words.back().empty()) words.emplace_back();
    if (std::isalpha(c) != 0) words.back() += static_cast<char>(std::tolower(c));
  }
  words.resize(kMost);
  return words;
}

struct Number {
  Span span;
  /// With a comma or a dot for each separator.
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
      if (numbers.back().span.end < begin)
        numbers.back().digits += text[begin - 1] == ',' ? ',' : '.';
      numbers.back().span.end = joinable_at = at;
      numbers.back().digits += static_cast<char>(c);
    } else if (!numbers.empty() && numbers.back().span.end == begin &&
               std::u32string_view(U".,．，\u202F\u00A0").find(c) != std::u32string_view::npos) {
      joinable_at = at;
    }
  }
  return numbers;
}

/// Languages disagree on the marks, so one before three digits may be of thousands or a point.
bool may_spell(std::string written, std::string_view english) {
  std::ranges::replace(written, ',', '.');
  if (written == english) return true;
  for (std::size_t at = 0; (at = written.find('.', at)) != std::string::npos; ++at) {
    if (std::min(written.find('.', at + 1), written.size()) == at + 4) written[at] = ',';
  }
  std::erase(written, ',');
  return written == english;
}

/// Without the zeros that a language may put into a word: 30,000 is 3万, and 7:00 is 7時.
std::string_view significant(std::string_view digits) {
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
  return digits.substr(0, digits.find_last_not_of('0') + 1);
}

std::vector<Number> lost_numbers(std::string_view source, std::string_view translation) {
  std::vector<Number> lost = numbers_in(source);
  if (lost.empty()) return lost;
  for (Number& number : lost) std::erase(number.digits, ',');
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
      const bool whole = number.digits.find('.') == std::string::npos;
      return whole && (scaled || number.digits[0] == '0')
                 ? significant(text::replace_all(text::replace_all(other.digits, ",", ""), ".",
                                                 "")) == digits
                 : may_spell(other.digits, number.digits);
    });
  });
  return lost;
}

/// `amount` times ten to `power`, in 万, 億 or 兆.
std::string in_japanese_units(double amount, int power) {
  constexpr std::array kUnits{"", "万", "億", "兆"};
  const double value = amount * std::pow(10.0, power);
  const int unit = std::clamp(static_cast<int>(std::log10(std::max(value, 1.0))) / 4, 0, 3);
  return fmt::format("{:.10g}{}", value / std::pow(10.0, 4 * unit), kUnits.at(unit));
}

}  // namespace

std::optional<Kept> match_quantity(std::string_view rest, bool japanese) {
  std::size_t start = 0;
  const char32_t first = text::next_code_point(rest, start);
  const bool signed_one = first == '-' || first == '+' || first == U'−';
  const bool price = std::u32string_view(U"€£¥₩₹").find(first) != std::u32string_view::npos;
  if (!signed_one && !price) start = 0;
  const auto is_digit = [&](std::size_t at) {
    return at < rest.size() && rest[at] >= '0' && rest[at] <= '9';
  };
  std::size_t end = start;
  while (is_digit(end) ||
         (end > start && is_digit(end + 1) && (rest[end] == '.' || rest[end] == ',')))
    ++end;
  if (end == start) return std::nullopt;
  const std::size_t from = end + (rest.substr(end).starts_with(' ') ? 1 : 0);
  std::size_t after = from;
  while (after < rest.size() && std::isalpha(static_cast<unsigned char>(rest[after])) != 0) ++after;
  const std::string_view word = rest.substr(from, after - from);
  if (among(word,
            " mm cm km mg kg ml ms px pt KB kB MB GB TB KiB MiB GiB Hz kHz MHz GHz Mbps kW kWh mAh "
            "dB fps dpi "))
    return Kept{after};
  constexpr std::array<std::string_view, 3> kScales{"million", "billion", "trillion"};
  const auto* const scale = std::ranges::find(kScales, word);
  if (japanese && scale != kScales.end()) {
    const std::string digits = text::replace_all(rest.substr(start, end - start), ",", "");
    double amount = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), amount);
    const int power = 6 + 3 * static_cast<int>(scale - kScales.begin());
    return Kept{
        .size = after,
        .replacement = std::string(rest.substr(0, start)) + in_japanese_units(amount, power)};
  }
  return start > 0 ? std::optional(Kept{end}) : std::nullopt;
}

bool is_count(std::string_view kept, std::string_view after, bool has_plurals) {
  const std::size_t digit = kept.starts_with('-') || kept.starts_with('+') ? 1 : 0;
  if (kept.size() > digit && std::isdigit(static_cast<unsigned char>(kept[digit])) != 0)
    return first_words(kept)[0].empty();
  if (kept.find_first_of("{%#$") != 0) return false;
  const bool numeric = kept == "#" ||
                       (kept[0] == '%' && among(kept.substr(kept.size() - 1), " d i u ")) ||
                       std::ranges::any_of(first_words(kept), [](const std::string& word) {
                         return among(word, " n count num number total quantity qty ");
                       });
  const auto following = first_words(after.starts_with(' ') ? after : "");
  return among(following[0],
               " seconds minutes hours days weeks months years times items files people users "
               "characters results messages pages errors ") ||
         (numeric && (!has_plurals || following[0].ends_with('s') || following[1].ends_with('s')));
}

bool loses_number(std::string_view source, std::string_view translation) {
  return !lost_numbers(source, translation).empty();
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
    const std::string digits(span.of(sentence.source));
    const auto count = std::ranges::find(sentence.stand_ins, digits, &StandIn::symbol);
    // A plain number is easier to copy than 2.5, and a letter easier still.
    const std::string symbol = free_symbol(sentence, digits.find('.') != std::string::npos);
    if (symbol.empty() || letter_at(span.begin - 1) || letter_at(span.end)) continue;
    if (count != sentence.stand_ins.end()) {
      count->symbol = symbol;
    } else {
      sentence.stand_ins.push_back({symbol, {{digits}}});
    }
    sentence.source.replace(span.begin, span.size(), symbol);
    changed = true;
  }
  return changed;
}

}  // namespace teinei::translate
