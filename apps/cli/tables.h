#pragma once

#include <string>

#include "corpus/tagger.h"

namespace teinei::cli {

/// Each label's count and share.
std::string distribution_table(const corpus::LabelCounts& counts);

}  // namespace teinei::cli
