#include "metrics/proportions.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace teinei::metrics {
namespace {

/// The 97.5th percentile of Student's t; past the table, Fisher's expansion, within 0.001.
double student(std::size_t freedom) {
  constexpr std::array kFirst{12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365};
  if (freedom <= kFirst.size()) return kFirst.at(std::max<std::size_t>(freedom, 1) - 1);
  const double inverse = 1 / static_cast<double>(freedom);
  return 1.959964 + inverse * (2.372272 + inverse * (2.822499 + inverse * 2.555850));
}

double log_choose(double n, double k) {
  return std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1);
}

}  // namespace

Interval share_interval(double p, double n, double variance, std::size_t clusters) {
  const double smoothed = (n * p + 1) / (n + 2);
  const double spread = p > 0 && p < 1 ? p * (1 - p) : smoothed * (1 - smoothed);
  const double size = variance > 0 ? std::min(n, spread / variance) : n;
  const double t = clusters > 1 ? student(clusters - 1) : 1.959964;
  const double weight = t * t / size;
  const double centre = (p + weight / 2) / (1 + weight);
  const double half = std::sqrt(weight * p * (1 - p) + weight * weight / 4) / (1 + weight);
  return {std::clamp(centre - half, 0.0, p), std::clamp(centre + half, p, 1.0)};
}

double permutation_p(std::size_t a, std::size_t n, std::size_t b, std::size_t m) {
  const std::size_t hits = a + b;
  // The difference times n * m, which is a whole number.
  const auto distance = [&](std::size_t first) {
    return std::max(first * m, (hits - first) * n) - std::min(first * m, (hits - first) * n);
  };
  const auto real = [](std::size_t count) { return static_cast<double>(count); };
  double p = 0;
  for (std::size_t first = hits > m ? hits - m : 0; first <= std::min(hits, n); ++first) {
    if (distance(first) < distance(a)) continue;
    p += std::exp(log_choose(real(n), real(first)) + log_choose(real(m), real(hits - first)) -
                  log_choose(real(n + m), real(hits)));
  }
  return std::min(p, 1.0);
}

std::vector<double> holm(const std::vector<double>& p) {
  std::vector<std::size_t> order(p.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return p[i]; });
  std::vector<double> corrected(p.size());
  double highest = 0;
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    highest = std::max(highest, static_cast<double>(p.size() - rank) * p[order[rank]]);
    corrected[order[rank]] = std::min(highest, 1.0);
  }
  return corrected;
}

}  // namespace teinei::metrics
