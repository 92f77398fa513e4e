#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "engine/linear.h"
#include "engine/weights.h"

namespace teinei::engine {

struct Norm {
  std::vector<float> gain;
  std::vector<float> bias;
};

struct Attention {
  Linear query;
  /// Keys, then values.
  Linear memory;
  Linear output;
  Norm norm;
};

struct Layer {
  Attention self;
  /// Only in the decoder.
  Attention source;
  Linear expand;
  Linear contract;
  Norm norm;
};

/// Each block holds the norm that follows it.
struct Stack {
  /// Only where norms come before the blocks. They then feed the next block alone, and the sum of
  /// the blocks goes on without them.
  std::optional<Norm> first_norm;
  std::vector<Layer> layers;
};

/// A model's weights, ready to run. It is immutable: share one between threads.
struct Model {
  Model(const std::filesystem::path& folder, Precision chosen, int threads);

  /// Writes the input of the first layer for piece `id` at `position`.
  void embed(int id, std::size_t position, float* out) const;

  ModelConfig config;
  Precision precision;
  Activation activation;
  Stack encoder;
  Stack decoder;
  /// The output layer in blocks of consecutive ids, small enough for their logits to stay in the
  /// cache. It leaves out the source-only ids at the end.
  std::vector<Linear> output;

 private:
  Weights weights_;
  std::vector<float> positions_;
};

}  // namespace teinei::engine
