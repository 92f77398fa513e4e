#pragma once

#include <cstddef>
#include <vector>

namespace teinei::metrics {

struct Interval {
  double low = 0;
  double high = 1;
};

/// A 95% interval for a share `p` of `n` items in `clusters` groups, whose estimate has `variance`:
/// Wilson's, at the effective sample size and Student's t (Korn and Graubard).
Interval share_interval(double p, double n, double variance, std::size_t clusters);

/// The exact two-sided permutation test of the difference between a/n and b/m.
double permutation_p(std::size_t a, std::size_t n, std::size_t b, std::size_t m);

/// Holm's step-down correction, in the order given.
std::vector<double> holm(const std::vector<double>& p);

}  // namespace teinei::metrics
