#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace teinei::audit {

struct Vote {
  std::string annotator;
  std::string label;
};

struct Generation {
  /// Its identity. It tells an annotator nothing, and the order of keys is a random one.
  std::string key;
  std::string model;
  std::string language;
  /// "neutral", "formal" or "informal".
  std::string prompt_register;
  std::string prompt;
  std::string text;
  /// -1 if unknown.
  int tokens = -1;
  /// The classifier's label, or empty.
  std::string automatic;
  /// People's, earliest first.
  std::vector<Vote> votes;

  /// The label that most people gave, the earliest in a tie; empty if there is none.
  [[nodiscard]] std::string_view human() const;
  /// Derives `key` from what was asked, and from `draw`, which tells repeated samples apart.
  void set_key(std::string_view draw);
};

/// What the figures count: informal, formal (on the address scale, polite too), and the rest.
enum Side : std::uint8_t { kInformal, kFormal, kUnjudged };
Side side_of(std::string_view label);

/// A language's labels: those of the style scale where it has one. The last is `kUnjudged`.
std::vector<std::string_view> labels_of(std::string_view language);

/// In lower case. Throws unless it is empty or one of the language's.
std::string checked_label(const std::string& cell, const std::string& language);

}  // namespace teinei::audit
