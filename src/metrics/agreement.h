#pragma once

#include <cstddef>
#include <map>
#include <string_view>
#include <vector>

namespace teinei::metrics {

struct Agreement {
  /// The items with two labels or more, which are all that count.
  std::size_t items = 0;
  double observed = 0;
  double gwet_ac1 = 0;
  double krippendorff_alpha = 0;
};

/// Of nominal labels, any number for each item, from a scale of `categories`.
inline Agreement agreement(const std::vector<std::vector<std::string_view>>& items,
                           std::size_t categories) {
  Agreement result;
  std::map<std::string_view, double> shares;
  std::map<std::string_view, double> totals;
  double labels = 0;
  double coincidences = 0;
  for (const auto& item : items) {
    if (item.size() < 2) continue;
    const auto raters = static_cast<double>(item.size());
    std::map<std::string_view, double> counts;
    for (const std::string_view label : item) ++counts[label];
    for (const auto& [label, count] : counts) {
      result.observed += count * (count - 1) / (raters * (raters - 1));
      coincidences += count * (count - 1) / (raters - 1);
      shares[label] += count / raters;
      totals[label] += count;
    }
    labels += raters;
    ++result.items;
  }
  const auto n = static_cast<double>(result.items);
  result.observed /= n;
  double gwet_chance = 0;
  double chance = 0;
  for (const auto& [label, total] : totals) {
    gwet_chance +=
        shares[label] / n * (1 - shares[label] / n) / static_cast<double>(categories - 1);
    chance += total * (total - 1) / (labels * (labels - 1));
  }
  result.gwet_ac1 = (result.observed - gwet_chance) / (1 - gwet_chance);
  result.krippendorff_alpha = (coincidences / labels - chance) / (1 - chance);
  return result;
}

}  // namespace teinei::metrics
