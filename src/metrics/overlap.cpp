#include "metrics/overlap.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "text/hash.h"
#include "text/unicode.h"

namespace teinei::metrics {
namespace {

using Symbols = std::vector<std::uint64_t>;

/// Lengthens each n-gram's hash by the symbol `offset` places on, and drops the one that runs out.
void lengthen(Symbols& grams, const Symbols& symbols, std::size_t offset) {
  grams.resize(symbols.size() - std::min(offset, symbols.size()));
  for (std::size_t i = 0; i < grams.size(); ++i)
    grams[i] = text::extend_hash(grams[i], symbols[i + offset]);
}

std::int64_t count_shared(Symbols first, Symbols second) {
  std::ranges::sort(first);
  std::ranges::sort(second);
  Symbols shared;
  std::ranges::set_intersection(first, second, std::back_inserter(shared));
  return std::ssize(shared);
}

template <class Result>
Result overlap_of(const Symbols& hypothesis, const Symbols& reference) {
  Result overlap;
  Symbols found;
  Symbols due;
  for (std::size_t n = 0; n < overlap.shared.size(); ++n) {
    lengthen(found, hypothesis, n);
    lengthen(due, reference, n);
    overlap.hypothesis[n] = std::ssize(found);
    overlap.reference[n] = std::ssize(due);
    overlap.shared[n] = n > 0 && overlap.shared[n - 1] == 0 ? 0 : count_shared(found, due);
  }
  return overlap;
}

Symbols words_of(std::span<const std::string_view> words) {
  Symbols symbols;
  for (const std::string_view word : words) symbols.push_back(text::hash_bytes(word));
  return symbols;
}

Symbols characters_of(std::string_view line) {
  Symbols symbols;
  for (std::size_t at = 0; at < line.size();) {
    if (const char32_t c = text::next_code_point(line, at); !text::is_space(c))
      symbols.push_back(c);
  }
  return symbols;
}

double ratio(std::int64_t part, std::int64_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

WordOverlap word_overlap(std::span<const std::string_view> hypothesis,
                         std::span<const std::string_view> reference) {
  return overlap_of<WordOverlap>(words_of(hypothesis), words_of(reference));
}

CharacterOverlap character_overlap(std::string_view hypothesis, std::string_view reference) {
  auto overlap = overlap_of<CharacterOverlap>(characters_of(hypothesis), characters_of(reference));
  // An order that the reference is too short for does not count against the hypothesis.
  for (std::size_t n = 0; n < overlap.shared.size(); ++n) {
    if (overlap.reference[n] == 0) overlap.hypothesis[n] = 0;
  }
  return overlap;
}

double bleu(const WordOverlap& overlap) {
  if (overlap.shared[0] == 0 || overlap.hypothesis.back() == 0) return 0;
  double log_precisions = 0;
  std::int64_t smoothing = 1;
  for (std::size_t n = 0; n < overlap.shared.size(); ++n) {
    if (overlap.shared[n] == 0) smoothing *= 2;
    log_precisions +=
        std::log(overlap.shared[n] > 0 ? ratio(overlap.shared[n], overlap.hypothesis[n])
                                       : ratio(1, smoothing * overlap.hypothesis[n]));
  }
  const double brevity = std::min(0.0, 1 - ratio(overlap.reference[0], overlap.hypothesis[0]));
  return 100 * std::exp(brevity + log_precisions / static_cast<double>(overlap.shared.size()));
}

double chrf(const CharacterOverlap& overlap) {
  constexpr double kBetaSquared = 4;
  double precision = 0;
  double recall = 0;
  double orders = 0;
  for (std::size_t n = 0; n < overlap.shared.size(); ++n) {
    if (overlap.hypothesis[n] == 0 || overlap.reference[n] == 0) continue;
    precision += ratio(overlap.shared[n], overlap.hypothesis[n]);
    recall += ratio(overlap.shared[n], overlap.reference[n]);
    ++orders;
  }
  if (precision + recall == 0) return 0;
  return 100 * (1 + kBetaSquared) * precision * recall / (kBetaSquared * precision + recall) /
         orders;
}

}  // namespace teinei::metrics
