#pragma once

#include "classifier/features.h"

namespace teinei::classifier {

/// For a language that has a file in data/style.
Extractor style_extractor(std::string_view language);

}  // namespace teinei::classifier
