#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "formats/document.h"

namespace teinei::checking {

/// What a `.teinei.toml` says.
class Policy {
 public:
  Policy() = default;
  explicit Policy(const std::filesystem::path& config);
  /// The nearest one in the folders above `path`, or an empty path.
  static std::filesystem::path find(const std::filesystem::path& path);

  [[nodiscard]] bool excludes(const std::string& file) const;
  [[nodiscard]] bool ignores(const std::string& key) const;
  /// The level of the last rule that fits, or neutral. `locale` is canonical.
  [[nodiscard]] Label expected(const std::string& file, const std::string& locale,
                               formats::Part part) const;

 private:
  struct Rule {
    std::string path;
    std::string locale;
    std::optional<formats::Part> part;
    Label level = Label::neutral;
  };
  [[nodiscard]] bool path_matches(const std::string& pattern, const std::string& file) const;

  std::filesystem::path folder_;
  std::vector<std::string> excluded_;
  std::vector<std::string> ignored_keys_;
  std::vector<Rule> rules_;
};

}  // namespace teinei::checking
