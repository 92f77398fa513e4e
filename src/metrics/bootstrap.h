#pragma once

#include <span>

#include "metrics/overlap.h"
#include "teinei/score.h"

namespace teinei::metrics {

/// Koehn's paired bootstrap over lines, with a fixed seed. Its p is two-sided.
Score::Comparison compare_bleu(std::span<const WordOverlap> system,
                               std::span<const WordOverlap> baseline, int resamples, int threads);

}  // namespace teinei::metrics
