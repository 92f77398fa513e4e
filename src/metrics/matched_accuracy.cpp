#include "metrics/matched_accuracy.h"

#include <algorithm>

#include "metrics/classification.h"
#include "text/unicode.h"

namespace teinei::metrics {
namespace {

constexpr std::string_view kOpen = "[F]";
constexpr std::string_view kClose = "[/F]";
constexpr auto kNone = std::string_view::npos;

bool holds_marked_phrase(std::string_view hypothesis, std::string_view reference, bool unspaced) {
  const auto words = text::split(hypothesis, ' ');
  const auto occurs = [&](std::string_view word) { return std::ranges::count(words, word) > 0; };
  for (std::size_t open = 0; (open = reference.find(kOpen, open)) != kNone;) {
    open += kOpen.size();
    const std::size_t close = reference.find(kClose, open);
    if (close == kNone) break;
    const std::string_view phrase = reference.substr(open, close - open);
    if (unspaced ? hypothesis.find(phrase) != kNone
                 : std::ranges::all_of(text::split(phrase, ' '), occurs)) {
      return true;
    }
    open = close;
  }
  return false;
}

}  // namespace

std::string without_marks(std::string_view reference) {
  return text::replace_all(text::replace_all(reference, kOpen, ""), kClose, "");
}

void MatchedAccuracy::add(std::string_view hypothesis, std::string_view wanted_reference,
                          std::string_view contrary_reference, bool unspaced) {
  ++lines;
  const bool as_wanted = holds_marked_phrase(hypothesis, wanted_reference, unspaced);
  if (as_wanted != holds_marked_phrase(hypothesis, contrary_reference, unspaced)) {
    ++(as_wanted ? wanted : contrary);
  }
}

double MatchedAccuracy::accuracy() const { return ClassScore::ratio(wanted, wanted + contrary); }
double MatchedAccuracy::coverage() const { return ClassScore::ratio(wanted + contrary, lines); }

}  // namespace teinei::metrics
