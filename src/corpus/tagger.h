#pragma once

#include <array>
#include <functional>

#include "corpus/parallel_reader.h"
#include "teinei/detect.h"
#include "teinei/languages.h"

namespace teinei::corpus {

using LabelCounts = std::array<std::size_t, kLabelNames.size()>;

/// Puts the tag of each target's level before its source, in place of any tag that was there, and
/// hands the pairs to `deliver` in order. Neutral pairs get no tag. With `augment`, each Japanese
/// pair is followed by its rewrites at the other levels, where those come out right.
LabelCounts tag_corpus(ParallelReader& reader, const Detector& detector, const Language& language,
                       bool augment, int threads,
                       const std::function<void(const std::vector<Pair>&)>& deliver);

}  // namespace teinei::corpus
