#pragma once

#include <span>
#include <string>

namespace teinei::cli {

/// Throws if writing `output` would destroy one of `others`, or if its name promises a format that
/// Teinei does not write.
void require_fit_output(const std::string& output, std::span<const std::string> others);

}  // namespace teinei::cli
