#pragma once

#include <string>
#include <vector>

#include "classifier/training.h"
#include "teinei/detect.h"

namespace teinei::classifier {

/// Lines of a label and a text parted by a tab, in either order, fastText's `__label__X text`, or
/// JSON with `label`, `text` and perhaps `weight` and `score`. A first line with no label is taken
/// for a header.
std::vector<Example> read_labelled(const std::vector<std::string>& paths,
                                   const std::string& encoding);

/// Each line with the detector's label. Of a TSV line, the first column with kana is the text.
std::vector<Example> label_by_rules(const std::vector<std::string>& paths,
                                    const std::string& encoding, const Detector& detector);

/// Moves about one text in twenty, with all its copies, out of `examples`.
std::vector<Example> hold_out(std::vector<Example>& examples);

}  // namespace teinei::classifier
