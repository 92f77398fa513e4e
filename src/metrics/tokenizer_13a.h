#pragma once

#include <string>
#include <string_view>

namespace teinei::metrics {

/// The line with spaces where mteval-v13a, sacreBLEU's default, parts its words.
std::string space_like_13a(std::string_view line);

}  // namespace teinei::metrics
