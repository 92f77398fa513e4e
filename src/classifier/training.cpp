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
    throw Error(fmt::format("the text has {} labels ({}); a classifier needs 2 to {}",
                            labels.size(), fmt::join(labels, ", "), kMaxLabels));
  }
  return {labels.begin(), labels.end()};
}

Scores answer_of(const Example& example, const std::vector<std::string>& labels) {
  Scores answer{};
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (!example.score) {
      answer.at(i) = labels[i] == example.label ? 1 : 0;
    } else if (labels[i] == "formal" || labels[i] == "informal") {
      answer.at(i) = labels[i] == "formal" ? *example.score : 1 - *example.score;
    }
  }
  return answer;
}

void add_scaled(Scores& to, const Scores& from, float factor) {
  for (std::size_t i = 0; i < kMaxLabels; ++i) to[i] += factor * from[i];
}

/// Inverse document frequency, with a mean of 1 over the features that occur.
std::vector<float> rarities(const std::vector<Features>& all, std::size_t buckets) {
  std::vector<float> rarity(buckets, 1);
  for (const Features& features : all) {
    for (const std::uint32_t bucket : features.hashes) ++rarity[bucket];
  }
  double total = 0;
  double count = 0;
  for (float& value : rarity) {
    const float occurrences = value - 1;
    value = 1 + std::max(0.0F, std::log(static_cast<float>(all.size()) / value));
    total += occurrences * value;
    count += occurrences;
  }
  for (float& value : rarity) value *= static_cast<float>(count / std::max(total, 1.0));
  return rarity;
}

void learn(const Features& features, const Scores& answer, float rate, float measure_rate,
           const std::vector<float>& rarity, Weights& weights) {
  Scores scores{};
  for (const std::uint32_t bucket : features.hashes)
    add_scaled(scores, weights.buckets[bucket], features.value);
  for (std::size_t i = 0; i < features.measures.size(); ++i)
    add_scaled(scores, weights.measures[i], features.measures[i]);
  Scores error = softmax(scores, weights.labels.size());
  add_scaled(error, answer, -1);
  // A feature scaled by its rarity is the same as one that learns faster by the square of it.
  for (const std::uint32_t bucket : features.hashes) {
    add_scaled(weights.buckets[bucket], error,
               -rate * features.value * rarity[bucket] * rarity[bucket]);
  }
  for (std::size_t i = 0; i < features.measures.size(); ++i) {
    add_scaled(weights.measures[i], error, -measure_rate * features.measures[i]);
  }
}

}  // namespace

Weights train(std::span<const Example> examples, const TrainingOptions& options) {
  Weights weights{options.features, options.language, options.bits, labels_of(examples),
                  std::vector<Scores>(std::size_t{1} << options.bits)};
  const Extractor extract = extractor_for(options.features, options.language);
  std::vector<Features> features(examples.size());
  parallel::for_each_index(examples.size(), options.threads, [&](std::size_t i) {
    extract(examples[i].text, features[i]);
    for (std::uint32_t& hash : features[i].hashes) hash >>= 32 - options.bits;
    features[i].hashes.shrink_to_fit();
  });
  const std::vector<float> rarity = rarities(features, weights.buckets.size());
  std::vector<std::size_t> order(examples.size());
  std::iota(order.begin(), order.end(), 0);
  std::mt19937_64 random(options.seed);
  const std::size_t updates = order.size() * options.epochs;
  io::Progress progress("updates", updates);
  for (std::size_t done = 0; done < updates; ++done) {
    if (done % order.size() == 0) std::shuffle(order.begin(), order.end(), random);
    const std::size_t i = order[done % order.size()];
    const float pace =
        examples[i].weight * (1 - static_cast<float>(done) / static_cast<float>(updates));
    learn(features[i], answer_of(examples[i], weights.labels), options.learning_rate * pace,
          options.measure_rate * pace, rarity, weights);
    progress.advance(1);
  }
  if (const auto found = std::ranges::find(weights.labels, "incohesive");
      found != weights.labels.end()) {
    weights.measures[0].at(found - weights.labels.begin()) += options.incohesive_bias;
  }
  return weights;
}

}  // namespace teinei::classifier
