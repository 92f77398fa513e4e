#include "translate/batches.h"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "parallel/workers.h"

namespace teinei::translate {
namespace {

// More rows would use the weights better, but their keys and values would leave the cache.
constexpr std::size_t kBatchRows = 64;
constexpr std::size_t kBatchPieces = 1792;

}  // namespace

BatchRunner::BatchRunner(const engine::Model& model, int threads)
    : model_(model),
      threads_(parallel::worker_count(threads)),
      transformers_(std::cref(model)),
      arena_(threads_) {}

void BatchRunner::run(
    std::size_t count, const std::function<engine::Source(std::size_t)>& make, std::size_t beam,
    const std::function<void(std::size_t, const engine::Hypotheses&)>& take) const {
  std::vector<engine::Source> sources(count);
  parallel::for_each_index(count, threads_, [&](std::size_t i) { sources[i] = make(i); });
  std::vector<std::size_t> order(sources.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t i) { return sources[i].ids.size(); });
  const std::size_t fair_share = (sources.size() + threads_ - 1) / threads_;
  std::vector<std::span<const std::size_t>> batches;
  for (std::span<const std::size_t> rest = order; !rest.empty();) {
    const std::size_t fitting =
        std::min({kBatchRows / beam, kBatchPieces / sources[rest[0]].ids.size(), fair_share});
    batches.push_back(rest.first(std::clamp<std::size_t>(fitting, 1, rest.size())));
    rest = rest.subspan(batches.back().size());
  }
  // The longest go first, so that the cores finish together.
  std::atomic<std::size_t> next = 0;
  const bool alone = batches.size() == 1 && threads_ > 1 && running_ == 0;
  const auto search_next = [&](std::size_t /*turn*/) {
    const auto batch = batches[next++];
    std::vector<engine::Source> chosen;
    for (const std::size_t index : batch) chosen.push_back(sources[index]);
    engine::Transformer& transformer = transformers_.local();
    transformer.share_work(alone);
    const auto results = engine::search(transformer, model_.config, chosen, beam);
    for (std::size_t i = 0; i < batch.size(); ++i) take(batch[i], results[i]);
  };
  ++running_;
  const std::unique_ptr<std::atomic<int>, void (*)(std::atomic<int>*)> leave(
      &running_, [](std::atomic<int>* count) { --*count; });
  if (alone) {
    // While it waits for a product, this thread must not start on another caller's batch.
    arena_.execute([&] { tbb::this_task_arena::isolate([&] { search_next(0); }); });
  } else {
    parallel::for_each_index(batches.size(), threads_, search_next);
  }
}

}  // namespace teinei::translate
