#include "detect/languages.h"

#include <cstdio>

#include <cld2/public/compact_lang_det.h>
#include <fmt/core.h>

#include <algorithm>

#include "teinei/error.h"
#include "text/language_tag.h"
#include "text/regions.h"

namespace teinei {
namespace {

constexpr std::array kTwoLevels{Label::informal, Label::formal};

// A language with an address scale has its rules in data/address, and one with a style scale its
// classifier in models.
constexpr std::array kLanguages{
    Language{"ar", "Arabic", {}, true},
    Language{"bn", "Bengali", kLevels, true},
    Language{"de", "German", kTwoLevels},
    Language{"en", "English", {}, true},
    Language{"es", "Spanish", kTwoLevels, true},
    Language{"fr", "French", kTwoLevels, true},
    Language{"hi", "Hindi", kTwoLevels},
    Language{"it", "Italian", kTwoLevels},
    Language{"ja", "Japanese", kLevels},
    Language{"ko", "Korean", kLevels},
    Language{"nl", "Dutch", kTwoLevels},
    Language{"pt", "European Portuguese", kTwoLevels},
    Language{"pt-BR", "Brazilian Portuguese", kTwoLevels},
};

}  // namespace

std::span<const Language> languages() { return kLanguages; }

const Language* find_language(std::string_view tag) {
  std::string wanted = text::primary_language(tag);
  const std::string region = text::ascii_lower(tag.substr(std::min(tag.size(), wanted.size() + 1)));
  // Android writes pt-rBR.
  if (wanted == "pt" && (region.starts_with("br") || region.starts_with("rbr"))) wanted = "pt-BR";
  const auto* const found = std::ranges::find(kLanguages, wanted, &Language::tag);
  return found != kLanguages.end() ? found : nullptr;
}

const Language& require_language(std::string_view tag) {
  const Language* language = find_language(tag);
  if (language == nullptr) {
    throw Error(
        fmt::format("unknown language '{}'; `teinei languages` lists the supported ones", tag));
  }
  return *language;
}

std::vector<std::string_view> address_labels(const Language& language) {
  std::vector<std::string_view> labels;
  for (const Label level : language.levels) labels.push_back(to_string(level));
  labels.push_back(to_string(Label::neutral));
  return labels;
}

bool has_words(std::string_view text) {
  return text::any_code_point(text::without_syntax(text),
                              [](char32_t c) { return c > '9' && text::is_letter_or_digit(c); });
}

const Language* identify_language(std::string_view text) {
  constexpr std::size_t kSampleBytes = 1 << 14;
  if (text.size() > kSampleBytes) text = text::drop_last_code_point(text.substr(0, kSampleBytes));
  const std::string prose = text::without_syntax(text);
  CLD2::Language found[3];  // NOLINT: CLD2 fills arrays.
  int shares[3];            // NOLINT
  double scores[3];         // NOLINT
  int bytes = 0;
  bool reliable = false;
  const CLD2::Language best =
      CLD2::ExtDetectLanguageSummary(prose.c_str(), static_cast<int>(prose.size()), true, nullptr,
                                     0, found, shares, scores, nullptr, &bytes, &reliable);
  const Language* language = reliable ? find_language(CLD2::LanguageCode(best)) : nullptr;
  // Japanese among Latin words, or kanji alone, is still the only language here with those scripts.
  const bool kana = text::any_code_point(prose, text::is_hiragana);
  const bool japanese = language == nullptr ? text::any_code_point(prose, text::is_japanese)
                                            : kana && language->tag == "en";
  return japanese ? find_language("ja") : language;
}

const Language* clearly_other_language(std::string_view text, std::string_view tag) {
  constexpr std::size_t kEnough = 500;
  const Language* found = text.size() < kEnough ? nullptr : identify_language(text);
  // Kanji alone may be Chinese.
  if (found == nullptr || (found->tag == "ja" && !text::any_code_point(text, text::is_hiragana)))
    return nullptr;
  return text::primary_language(found->tag) != text::primary_language(tag) ? found : nullptr;
}

}  // namespace teinei
