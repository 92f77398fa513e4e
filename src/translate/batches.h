#pragma once

#include <tbb/enumerable_thread_specific.h>

#include "engine/search.h"

namespace teinei::translate {

/// Searches any number of sources, in batches of like length, one batch to a core.
class BatchRunner {
 public:
  BatchRunner(const engine::Model& model, int threads);

  /// Calls `take` once for each source, on any of the threads.
  void run(std::span<const engine::Ids> sources, std::size_t beam,
           const std::function<void(std::size_t index, engine::Hypotheses&)>& take) const;

 private:
  const engine::Model& model_;
  int threads_;
  mutable tbb::enumerable_thread_specific<engine::Transformer> transformers_;
};

}  // namespace teinei::translate
