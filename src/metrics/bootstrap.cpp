#include "metrics/bootstrap.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "parallel/workers.h"

namespace teinei::metrics {

Score::Comparison compare_bleu(std::span<const WordOverlap> system,
                               std::span<const WordOverlap> baseline, int resamples, int threads) {
  const auto difference = [&](auto pick) {
    WordOverlap ours;
    WordOverlap theirs;
    for (std::size_t i = 0; i < system.size(); ++i) {
      const std::size_t line = pick(i);
      ours += system[line];
      theirs += baseline[line];
    }
    return bleu(ours) - bleu(theirs);
  };
  std::vector<double> samples(resamples);
  parallel::for_each_index(samples.size(), threads, [&](std::size_t sample) {
    std::mt19937_64 random(sample);
    samples[sample] = difference([&](std::size_t /*line*/) { return random() % system.size(); });
  });
  std::ranges::sort(samples);
  const double observed = difference([](std::size_t line) { return line; });
  // Centred on the observed difference, the samples stand for chance alone.
  const auto as_extreme = std::ranges::count_if(
      samples, [&](double sample) { return std::abs(sample - observed) >= std::abs(observed); });
  const std::size_t tail = samples.size() / 40;
  return {observed, samples[tail], samples[samples.size() - 1 - tail],
          static_cast<double>(as_extreme + 1) / (resamples + 1)};
}

}  // namespace teinei::metrics
