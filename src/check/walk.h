#pragma once

#include <string>
#include <vector>

namespace teinei::checking {

/// The files under a folder that have a known format, sorted. It leaves out what .gitignore files
/// do, hidden and dependencies' folders, and symbolic links.
std::vector<std::string> walk(const std::string& folder);

}  // namespace teinei::checking
