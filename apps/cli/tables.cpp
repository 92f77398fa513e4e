#include "tables.h"

#include <fmt/core.h>

#include <numeric>

namespace teinei::cli {

std::string distribution_table(const corpus::LabelCounts& counts) {
  const std::size_t total = std::accumulate(counts.begin(), counts.end(), std::size_t{0});
  std::string table;
  for (const Label label : {Label::informal, Label::polite, Label::formal, Label::neutral}) {
    const std::size_t count = counts.at(index_of(label));
    table +=
        fmt::format("{:<9}{:>10}{:>7.1f}%\n", to_string(label), count,
                    100 * static_cast<double>(count) / std::max(1.0, static_cast<double>(total)));
  }
  return table + fmt::format("{:<9}{:>10}\n", "total", total);
}

}  // namespace teinei::cli
