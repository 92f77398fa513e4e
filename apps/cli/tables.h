#pragma once

#include <map>
#include <string>
#include <vector>

#include "teinei/languages.h"

namespace teinei::cli {

using Counts = std::map<std::string_view, std::size_t>;

/// The language's levels, then neutral.
std::vector<std::string_view> address_labels(const Language& language);

/// Each label's count and share.
std::string distribution_table(const std::vector<std::string_view>& labels, Counts counts);

}  // namespace teinei::cli
