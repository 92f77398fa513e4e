#pragma once

#include <tbb/enumerable_thread_specific.h>
#include <tbb/task_arena.h>

#include <atomic>

#include "engine/search.h"

namespace teinei::translate {

/// Searches any number of sources, in batches of like length, one batch to a core.
class BatchRunner {
 public:
  BatchRunner(const engine::Model& model, int threads);

  /// Calls `make` and later `take` once for each index below `count`, on any of the threads.
  void run(std::size_t count, const std::function<engine::Source(std::size_t)>& make,
           std::size_t beam,
           const std::function<void(std::size_t, const engine::Hypotheses&)>& take) const;

 private:
  const engine::Model& model_;
  int threads_;
  mutable tbb::enumerable_thread_specific<engine::Transformer> transformers_;
  mutable tbb::task_arena arena_;
  mutable std::atomic<int> running_ = 0;
};

}  // namespace teinei::translate
