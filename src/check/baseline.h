#pragma once

#include <array>
#include <filesystem>
#include <set>
#include <string>

#include "teinei/check.h"

namespace teinei::checking {

/// Accepted findings. They are known by file, key and text, so moved lines do not matter.
class Baseline {
 public:
  /// An empty path accepts nothing.
  explicit Baseline(const std::filesystem::path& path);

  /// Each entry accepts one finding.
  bool accept(const Finding& finding);

 private:
  std::filesystem::path path_;
  std::multiset<std::array<std::string, 3>> entries_;
};

}  // namespace teinei::checking
