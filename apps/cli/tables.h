#pragma once

#include <map>
#include <string>
#include <vector>

#include "detect/languages.h"

namespace teinei::cli {

using Counts = std::map<std::string_view, std::size_t>;

/// Each label's count and share.
std::string distribution_table(const std::vector<std::string_view>& labels, Counts counts);

}  // namespace teinei::cli
