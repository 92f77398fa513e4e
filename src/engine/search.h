#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/transformer.h"

namespace teinei::engine {

struct Source {
  /// With the end mark.
  Ids ids;
  /// Runs of pieces that the output must not hold.
  std::vector<Ids> banned;
  /// The piece that the output must start with.
  std::optional<int> first_id;
};

struct Hypothesis {
  /// Without the end mark.
  Ids ids;
  /// The mean log-probability of its pieces, the end mark among them.
  float score = 0;
  /// False if it reached the length limit before the model ended it.
  bool complete = true;
};

/// Best first; never empty.
using Hypotheses = std::vector<Hypothesis>;

/// Beam search as Hugging Face's Transformers does it, with a length penalty of 1. A sentence
/// leaves the batch as soon as it is decided.
std::vector<Hypotheses> search(Transformer& transformer, const ModelConfig& config,
                               std::span<const Source> sources, std::size_t beam);

}  // namespace teinei::engine
