#include "text/line_diff.h"

#include <fmt/core.h>

namespace teinei::text {

std::string diff_header(std::string_view file) { return fmt::format("--- {0}\n+++ {0}\n", file); }

std::string diff_hunk(std::size_t number, std::string_view before, std::string_view after) {
  const char* unended = before.ends_with('\n') ? "" : "\n\\ No newline at end of file\n";
  return fmt::format("@@ -{0} +{0} @@\n-{1}{3}+{2}{3}", number, before, after, unended);
}

}  // namespace teinei::text
