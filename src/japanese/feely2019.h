#pragma once

#include <string_view>

#include "teinei/detect.h"

namespace teinei::japanese {

/// The paper's heuristic: the highest level that has one of Table 3's forms anywhere in the text.
Detection detect_by_table_3(std::string_view text);

}  // namespace teinei::japanese
