#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace teinei::metrics {

/// How many n-grams of each order a hypothesis and its reference hold, and share. Sums of these
/// give corpus scores.
template <std::size_t Orders>
struct Overlap {
  std::array<std::int64_t, Orders> hypothesis{};
  std::array<std::int64_t, Orders> reference{};
  std::array<std::int64_t, Orders> shared{};

  Overlap& operator+=(const Overlap& other) {
    for (std::size_t n = 0; n < Orders; ++n) {
      hypothesis[n] += other.hypothesis[n];
      reference[n] += other.reference[n];
      shared[n] += other.shared[n];
    }
    return *this;
  }
};

using WordOverlap = Overlap<4>;
using CharacterOverlap = Overlap<6>;

WordOverlap word_overlap(std::span<const std::string_view> hypothesis,
                         std::span<const std::string_view> reference);
/// White space is left out.
CharacterOverlap character_overlap(std::string_view hypothesis, std::string_view reference);

/// From 0 to 100, with sacreBLEU's defaults: exponential smoothing; chrF with beta 2.
double bleu(const WordOverlap& overlap);
double chrf(const CharacterOverlap& overlap);

}  // namespace teinei::metrics
