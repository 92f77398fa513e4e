#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "check/sources.h"

namespace teinei::checking {

/// What a text should be, and which markers go against it.
struct Norm {
  /// Neutral if there is no verdict.
  Label level = Label::neutral;
  /// Whether polite and formal are one register, as Japanese endings and Korean software have it.
  bool merges_upper_levels = false;

  [[nodiscard]] bool rejects(Label marker) const {
    const bool same_half =
        merges_upper_levels && (marker == Label::informal) == (level == Label::informal);
    return level != Label::neutral && marker != level && !same_half;
  }
};

/// Finds each text's norm: the stated level, else the clear majority among its nearest kin.
class Norms {
 public:
  Norms(const std::vector<Source>& sources, Label expect);

  [[nodiscard]] Norm of(const Source& source, const Entry& entry) const;
  /// One for each group that mixes registers and has no verdict.
  [[nodiscard]] std::vector<std::string> notices() const;

 private:
  using Votes = std::array<std::size_t, kLabelNames.size()>;
  /// Locale, part, and a document's path or a catalogue's root; empty for the whole locale.
  using Group = std::tuple<std::string, formats::Part, std::string>;

  [[nodiscard]] Label stated(const Source& source, const Entry& entry) const;
  [[nodiscard]] Norm inferred(const Group& group) const;

  Label expect_;
  std::map<Group, Votes> votes_;
};

}  // namespace teinei::checking
