#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace teinei::metrics {

/// A reference without its [F] and [/F] marks.
std::string without_marks(std::string_view reference);

/// IWSLT 2022's measure. A line counts for a register if it holds a marked phrase of that
/// register's reference and none of the other's.
struct MatchedAccuracy {
  std::size_t lines = 0;
  std::size_t wanted = 0;
  std::size_t contrary = 0;

  /// Phrases match as substrings if `unspaced`, else when all their words occur.
  void add(std::string_view hypothesis, std::string_view wanted_reference,
           std::string_view contrary_reference, bool unspaced);
  [[nodiscard]] double accuracy() const;
  [[nodiscard]] double coverage() const;
};

}  // namespace teinei::metrics
