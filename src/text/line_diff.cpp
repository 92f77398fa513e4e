#include "text/line_diff.h"

#include <fmt/core.h>

namespace teinei::text {

std::string diff_header(std::string_view file) { return fmt::format("--- {0}\n+++ {0}\n", file); }

std::string diff_hunk(std::size_t number, std::string_view before, std::string_view after) {
  const char* unended = before.ends_with('\n') ? "" : "\n\\ No newline at end of file\n";
  return fmt::format("@@ -{0} +{0} @@\n-{1}{3}+{2}{3}", number, before, after, unended);
}

std::string diff_lines(std::string_view file, std::string_view before, std::string_view after) {
  const auto take_line = [](std::string_view& text) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size()) + 1);
    text.remove_prefix(line.size());
    return line;
  };
  std::string hunks;
  for (std::size_t number = 1; !before.empty(); ++number) {
    const std::string_view old_line = take_line(before);
    const std::string_view new_line = take_line(after);
    if (old_line != new_line) hunks += diff_hunk(number, old_line, new_line);
  }
  return hunks.empty() ? "" : diff_header(file) + hunks;
}

}  // namespace teinei::text
