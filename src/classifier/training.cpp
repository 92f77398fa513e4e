#include "classifier/training.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <set>

#include "io/progress.h"
#include "parallel/workers.h"
#include "teinei/error.h"

namespace teinei::classifier {
namespace {

std::vector<std::string> labels_of(std::span<const Example> examples) {
  std::set<std::string> labels;
  for (const Example& example : examples) labels.insert(example.label);
  if (labels.size() < 2 || labels.size() > kMaxLabels) {
    throw Error(fmt::format("the text has {} labels ({}); a classifier needs 2 to {}", labels.size(),
                            fmt::join(labels, ", "), kMaxLabels));
  }
  return {labels.begin(), labels.end()};
}

void learn(const Features& features, std::size_t answer, float rate, Weights& weights) {
  Scores scores{};
  for (const std::uint32_t bucket : features) {
    std::ranges::transform(scores, weights.buckets[bucket], scores.begin(), std::plus());
  }
  const Scores chances = softmax(scores, weights.labels.size());
  Scores change{};
  for (std::size_t i = 0; i < kMaxLabels; ++i) change[i] = rate * ((i == answer ? 1.0F : 0.0F) - chances[i]);
  for (const std::uint32_t bucket : features) {
    std::ranges::transform(weights.buckets[bucket], change, weights.buckets[bucket].begin(), std::plus());
  }
}

}  // namespace

Weights train(std::span<const Example> examples, const TrainingOptions& options) {
  Weights weights{options.features, options.bits, labels_of(examples),
                  std::vector<Scores>(std::size_t{1} << options.bits)};
  std::vector<Features> features(examples.size());
  parallel::for_each_index(examples.size(), options.threads, [&](std::size_t i) {
    extract_features(options.features, examples[i].text, features[i]);
    for (std::uint32_t& feature : features[i]) feature >>= 32 - options.bits;
    features[i].shrink_to_fit();
  });
  std::vector<std::size_t> order(examples.size());
  std::iota(order.begin(), order.end(), 0);
  std::mt19937_64 random(options.seed);
  const std::size_t updates = order.size() * options.epochs;
  io::Progress progress("updates", updates);
  for (std::size_t done = 0; done < updates; ++done) {
    if (done % order.size() == 0) std::shuffle(order.begin(), order.end(), random);
    const std::size_t i = order[done % order.size()];
    const auto answer = std::ranges::find(weights.labels, examples[i].label) - weights.labels.begin();
    const float left = 1 - static_cast<float>(done) / static_cast<float>(updates);
    learn(features[i], answer, options.learning_rate * left, weights);
    progress.advance(1);
  }
  return weights;
}

}  // namespace teinei::classifier
