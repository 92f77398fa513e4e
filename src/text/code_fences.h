#pragma once

#include <string>
#include <string_view>

namespace teinei::text {

/// Follows Markdown's fenced code blocks through the lines of a text.
class CodeFences {
 public:
  /// Whether the next line is code or one of its fences.
  bool is_code(std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t>"), line.size()));
    const bool inside = !fence_.empty();
    if (!line.starts_with("```") && !line.starts_with("~~~")) return inside;
    const std::string_view marks = line.substr(0, line.find_first_not_of(line[0]));
    const std::string_view rest = line.substr(marks.size());
    if (!inside) {
      // With more backticks the line is inline code, and Japanese uses ~~~ as an ornament.
      if (rest.find(line[0]) == std::string_view::npos) fence_ = marks;
    } else if (marks.starts_with(fence_) &&
               rest.find_first_not_of(" \t") == std::string_view::npos) {
      fence_.clear();
    }
    return inside || !fence_.empty();
  }

 private:
  std::string fence_;
};

}  // namespace teinei::text
