#include "audit/estimate.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace teinei::audit {
namespace {

double dot(const BySide& a, const BySide& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// The generations that got one label from the classifier. Weighting what people said in each by
/// its size is prediction-powered inference for discrete predictions, and stays between 0 and 1.
struct Stratum {
  double size = 0;
  double checked = 0;
  /// What people said of the checked ones: counts, then shares.
  BySide truth{};
};

/// Each label of fewer would move a figure more than the classifier's bias does.
constexpr std::ptrdiff_t kFewestChecks = 10;

bool has_votes(const Generation* generation) { return !generation->votes.empty(); }

}  // namespace

std::string_view label_by(const Generation& generation, Basis basis) {
  return basis == Basis::human ? generation.human() : generation.automatic;
}

Basis plain_basis(const Group& group, Basis wanted) {
  if (wanted != Basis::corrected) return wanted;
  return std::ranges::all_of(group, has_votes) ? Basis::human : Basis::automatic;
}

std::optional<Estimate> estimate(const Group& group, const Share& share, Basis wanted) {
  Basis basis = plain_basis(group, wanted);
  const std::ptrdiff_t checks = std::ranges::count_if(group, has_votes);
  if (wanted == Basis::corrected && basis != Basis::human &&
      (checks >= kFewestChecks || 2 * checks >= std::ssize(group)))
    basis = wanted;
  const Basis predictor = basis == Basis::human ? basis : Basis::automatic;
  const Basis checker = basis == Basis::automatic ? basis : Basis::human;
  Group counted = group;
  std::erase_if(counted, [&](const Generation* one) { return label_by(*one, predictor).empty(); });

  std::array<Stratum, 3> strata;
  for (const Generation* one : counted) {
    Stratum& stratum = strata.at(side_of(label_by(*one, predictor)));
    ++stratum.size;
    if (label_by(*one, checker).empty()) continue;
    ++stratum.checked;
    ++stratum.truth.at(side_of(label_by(*one, checker)));
  }
  double part = 0;
  double whole = 0;
  double doubt = 0;
  for (std::size_t side = 0; side < strata.size(); ++side) {
    Stratum& stratum = strata.at(side);
    if (stratum.checked == 0) stratum.truth.at(side) = 1;
    for (double& count : stratum.truth) count /= std::max(stratum.checked, 1.0);
    part += stratum.size * dot(stratum.truth, share.part);
    whole += stratum.size * dot(stratum.truth, share.whole);
    // A few checks that all agree show no variance, though the next one might not agree.
    const double unchecked_for_each = (stratum.size - stratum.checked) / (stratum.checked + 2);
    doubt += unchecked_for_each * unchecked_for_each / 4;
  }
  if (whole <= 0) return std::nullopt;
  const double value = std::min(part / whole, 1.0);

  BySide influence{};
  for (std::size_t side = 0; side < influence.size(); ++side)
    influence.at(side) = share.part.at(side) - value * share.whole.at(side);
  std::map<std::string_view, double> by_prompt;
  for (const Generation* one : counted) {
    const Stratum& stratum = strata.at(side_of(label_by(*one, predictor)));
    const double expected = dot(stratum.truth, influence);
    const std::string_view truth = label_by(*one, checker);
    const double surprise =
        truth.empty() ? 0
                      : (influence.at(side_of(truth)) - expected) * stratum.size / stratum.checked;
    by_prompt[one->prompt.empty() ? one->key : one->prompt] += expected + surprise;
  }
  const auto prompts = static_cast<double>(by_prompt.size());
  double squares = 0;
  for (const auto& [prompt, total] : by_prompt) squares += total * total;
  const double variance =
      (squares * prompts / std::max(prompts - 1, 1.0) + doubt) / (whole * whole);
  return Estimate{value, metrics::share_interval(value, whole, variance, by_prompt.size()), whole,
                  basis};
}

}  // namespace teinei::audit
