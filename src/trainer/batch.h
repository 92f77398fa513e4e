#pragma once

#include <span>

#include "trainer/transformer.h"
#include "training/examples.h"

namespace teinei::trainer {

/// Adds each example's tag and end marks, and pads.
inline Batch make_batch(std::span<const training::Example> examples, std::span<const int> tag_ids,
                        const engine::ModelConfig& config, torch::Device device) {
  std::size_t source_length = 0;
  std::size_t target_length = 0;
  for (const auto& example : examples) {
    source_length =
        std::max(source_length, example.source.size() + (example.level == Label::neutral ? 1 : 2));
    target_length = std::max(target_length, example.target.size() + 1);
  }
  std::vector<std::int64_t> source;
  std::vector<std::int64_t> shifted;
  std::vector<std::int64_t> places;
  std::vector<std::int64_t> answers;
  std::size_t rows = 0;
  for (const auto& example : examples) {
    ++rows;
    if (example.level != Label::neutral) source.push_back(tag_ids[index_of(example.level) - 1]);
    source.insert(source.end(), example.source.begin(), example.source.end());
    source.push_back(config.end_id);
    source.resize(rows * source_length, config.start_id);

    for (std::size_t i = 0; i <= example.target.size(); ++i) {
      places.push_back(static_cast<std::int64_t>(shifted.size()));
      shifted.push_back(i == 0 ? config.start_id : example.target[i - 1]);
      answers.push_back(i < example.target.size() ? example.target[i] : config.end_id);
    }
    shifted.resize(rows * target_length, config.start_id);
  }
  const auto count = static_cast<std::int64_t>(rows);
  return {torch::tensor(source).view({count, -1}).to(device),
          torch::tensor(shifted).view({count, -1}).to(device), torch::tensor(places).to(device),
          torch::tensor(answers).to(device)};
}

}  // namespace teinei::trainer
