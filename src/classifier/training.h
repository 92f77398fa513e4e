#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "classifier/classifier.h"

namespace teinei::classifier {

struct Example {
  std::string label;
  std::string text;
  float weight = 1;
  /// For a text graded between the two: how far it is formal rather than informal, from 0 to 1.
  std::optional<float> score;
};

struct TrainingOptions {
  FeatureSet features = FeatureSet::characters;
  std::string language = "ja";
  /// The model has 2^bits buckets of four bytes.
  int bits = 20;
  int epochs = 5;
  float learning_rate = 0.2F;
  /// The learning rate of the measures, which every text has.
  float measure_rate = 0.02F;
  /// Added to the log-odds of `incohesive` for a long text. Training fits its few examples so
  /// closely that unseen ones score too low.
  float incohesive_bias = 0;
  std::uint64_t seed = 1;
  int threads = 0;
};

/// Softmax regression by stochastic gradient descent. The result does not depend on `threads`.
Weights train(std::span<const Example> examples, const TrainingOptions& options);

}  // namespace teinei::classifier
