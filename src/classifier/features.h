#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace teinei::classifier {

/// How a text becomes features. Stored classifiers name their set by number, so a set never
/// changes: a new one is added.
enum class FeatureSet : std::uint8_t {
  /// For Japanese without a tokeniser: character n-grams around hiragana and the ends of
  /// sentences, with quoted speech set apart.
  characters = 1,
  /// Feely et al.'s: MeCab's words, their bigrams and their trigrams.
  word_trigrams = 2,
};
inline constexpr FeatureSet kLastFeatureSet = FeatureSet::word_trigrams;

/// Well-mixed hashes; a classifier keeps their high bits.
using Features = std::vector<std::uint32_t>;

void extract_features(FeatureSet set, std::string_view text, Features& features);

}  // namespace teinei::classifier
