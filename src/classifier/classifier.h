#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "classifier/features.h"
#include "io/mapped_file.h"

namespace teinei::classifier {

inline constexpr std::size_t kMaxLabels = 4;
inline constexpr int kMinBits = 8;
inline constexpr int kMaxBits = 24;
using Scores = std::array<float, kMaxLabels>;

/// Of the first `count` scores; the rest become 0.
Scores softmax(Scores scores, std::size_t count);

/// A linear model as training leaves it: a score for each label, for each of 2^bits hash buckets.
struct Weights {
  FeatureSet features = FeatureSet::characters;
  std::string language;
  int bits = 0;
  std::vector<std::string> labels;
  std::vector<Scores> buckets;
  std::array<Scores, kMaxMeasures> measures{};
};

/// Stores the weights in eight bits each.
void save(const Weights& weights, const std::filesystem::path& path);

/// A stored linear model over hashed n-grams. It is immutable: share one between threads.
class Classifier {
 public:
  explicit Classifier(const std::filesystem::path& path);

  [[nodiscard]] const std::vector<std::string>& labels() const { return labels_; }
  [[nodiscard]] FeatureSet features() const { return features_; }
  /// Log-odds, in the order of `labels()`.
  [[nodiscard]] Scores scores(std::string_view text) const;
  /// An index into `labels()`.
  [[nodiscard]] std::size_t predict(std::string_view text) const;

 private:
  io::MappedFile file_;
  FeatureSet features_ = FeatureSet::characters;
  Extractor extract_;
  int bits_ = 0;
  float scale_ = 0;
  std::array<Scores, kMaxMeasures> measures_{};
  std::vector<std::string> labels_;
  const std::array<std::int8_t, kMaxLabels>* buckets_ = nullptr;
};

}  // namespace teinei::classifier
