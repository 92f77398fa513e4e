#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "audit/generation.h"
#include "metrics/proportions.h"
#include "teinei/audit.h"

namespace teinei::audit {

using Group = std::vector<const Generation*>;
/// A number for each `Side`.
using BySide = std::array<double, 3>;

/// A share: the generations on the sides of `part` among those on the sides of `whole`.
struct Share {
  BySide part;
  BySide whole;
};

struct Estimate {
  double value = 0;
  metrics::Interval interval;
  /// The size of the whole.
  double n = 0;
  Basis labels = Basis::human;
};

/// Nothing if the whole is empty. The interval allows for generations that share a prompt. With
/// `Basis::corrected`, people's labels on part of the group correct the classifier's on all of it.
std::optional<Estimate> estimate(const Group& group, const Share& share, Basis wanted);

/// People's labels or the classifier's, for what cannot be corrected. Empty where there is none.
std::string_view label_by(const Generation& generation, Basis basis);
/// `human` if that is wanted, or if nothing less is and people labelled all of the group.
Basis plain_basis(const Group& group, Basis wanted);

}  // namespace teinei::audit
