#include "classifier/features.h"

#include <algorithm>
#include <array>

#include "classifier/style_features.h"
#include "japanese/morphology.h"
#include "text/hash.h"
#include "text/unicode.h"

namespace teinei::classifier {
namespace {

using text::extend_hash;

void add_word_trigrams(std::string_view text, Features& features) {
  auto words = japanese::split_into_words(text);
  words.emplace_back("</s>");
  for (std::size_t i = 0; i < words.size(); ++i) {
    std::uint64_t hash = 0;
    for (std::size_t j = i; j < std::min(i + 3, words.size()); ++j) {
      hash = text::hash_bytes(words[j], hash);
      features.add(hash);
    }
  }
}

/// Characters that the level does not depend on share a symbol.
constexpr char32_t symbol_of(char32_t c) {
  if (c >= U'ぁ' && c <= 0x9FFF) return text::is_katakana(c) || c == U'ー' ? U'ア' : c;
  switch (c) {
    case U'。':
    case U'．':
    case U'｡':
    case U'.':
    case U'！':
    case U'!':
      return U'。';
    case U'？':
    case U'?':
      return U'？';
    case U'、':
    case U'，':
    case U',':
      return U'、';
    default:
      break;
  }
  const char32_t ascii = c >= U'！' && c <= U'～' ? c - U'！' + U'!' : c;
  const bool alphanumeric =
      (ascii >= '0' && ascii <= '9') || ((ascii | 32U) >= 'a' && (ascii | 32U) <= 'z');
  return alphanumeric || text::is_japanese(c) ? U'ア' : U' ';
}

class CharacterGrams {
 public:
  explicit CharacterGrams(Features& features) : features_(features) {}

  void add(char32_t symbol) {
    const bool ends = symbol == U'。' || symbol == U'？';
    const bool repeated = symbol == recent_[0] && (symbol == U'ア' || symbol < U'ぁ');
    if (repeated || (symbol == U' ' && recent_[0] < U'ぁ')) return;
    std::shift_right(recent_.begin(), recent_.end(), 1);
    recent_[0] = symbol;
    if (ends) return add_grams(2, recent_.size(), 0);
    if (text::is_hiragana(symbol)) return add_grams(2, 4, 0);
    add_grams(2, 2, 0);
  }

  void finish() {
    if (recent_[0] == U' ') std::shift_left(recent_.begin(), recent_.end(), 1);
    if (recent_[0] != U'。' && recent_[0] != U'？') {
      add_grams(1, 3, 1);
      add(U'。');
    }
    // Every text has this one, so it serves as the bias.
    add_grams(1, 1, 2);
  }

 private:
  void add_grams(std::size_t shortest, std::size_t longest, std::uint64_t hash) {
    for (std::size_t length = 1; length <= longest; ++length) {
      hash = extend_hash(hash, recent_[length - 1]);
      if (length >= shortest) features_.add(hash);
    }
  }

  Features& features_;
  std::array<char32_t, 6> recent_{};
};

void add_characters(std::string_view text, Features& features) {
  text = text::trim(text);
  const bool only_quoted =
      text.starts_with("「") && (text.ends_with("」") || text.ends_with("」。"));
  CharacterGrams grams(features);
  int depth = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char32_t c = text::next_code_point(text, at);
    if (c == U'「' || c == U'『') {
      ++depth;
    } else if (c == U'」' || c == U'』') {
      depth = std::max(0, depth - 1);
      grams.add(only_quoted && depth == 0 ? U'。' : U'ア');
    } else if (depth <= (only_quoted ? 1 : 0)) {
      grams.add(symbol_of(c));
    }
  }
  grams.finish();
}

}  // namespace

Extractor extractor_for(FeatureSet set, std::string_view language) {
  if (set == FeatureSet::style) return style_extractor(language);
  return set == FeatureSet::word_trigrams ? add_word_trigrams : add_characters;
}

}  // namespace teinei::classifier
