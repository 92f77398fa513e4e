#pragma once

#include <array>
#include <cstdint>
#include <functional>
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
  /// Words, their bigrams and their pieces, with measures of slang, person, repetition and script.
  style = 3,
};
inline constexpr FeatureSet kLastFeatureSet = FeatureSet::style;
inline constexpr std::size_t kMaxMeasures = 128;

struct Features {
  /// Well-mixed; a classifier keeps their high bits.
  std::vector<std::uint32_t> hashes;
  /// What each of them counts for.
  float value = 1;
  /// Numbers of about 0 to 1, each with a meaning of its own. The first tells how long the text is.
  std::vector<float> measures;

  void add(std::uint64_t hash) { hashes.push_back(static_cast<std::uint32_t>(hash >> 32U)); }
};

/// Adds to empty features. Safe on any thread.
using Extractor = std::function<void(std::string_view text, Features& features)>;
Extractor extractor_for(FeatureSet set, std::string_view language);

}  // namespace teinei::classifier
