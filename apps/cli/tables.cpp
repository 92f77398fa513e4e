#include "tables.h"

#include <fmt/core.h>

#include "metrics/classification.h"

namespace teinei::cli {

std::string distribution_table(const std::vector<std::string_view>& labels, Counts counts) {
  std::size_t total = 0;
  for (const auto& [label, count] : counts) total += count;
  std::string table;
  for (const std::string_view label : labels) {
    table += fmt::format("{:<11}{:>10}{:>7.1f}%\n", label, counts[label],
                         100 * metrics::ClassScore::ratio(counts[label], total));
  }
  return table + fmt::format("{:<11}{:>10}\n", "total", total);
}

}  // namespace teinei::cli
