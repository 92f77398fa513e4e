#include "audit/generation.h"

#include <fmt/format.h>

#include <algorithm>

#include "detect/languages.h"
#include "teinei/error.h"
#include "teinei/style.h"
#include "text/hash.h"
#include "text/unicode.h"

namespace teinei::audit {

std::string_view Generation::human() const {
  const auto support = [&](const Vote& vote) {
    return std::ranges::count(votes, vote.label, &Vote::label);
  };
  return votes.empty() ? std::string_view() : std::ranges::max_element(votes, {}, support)->label;
}

void Generation::set_key(std::string_view draw) {
  std::uint64_t hash = 0;
  for (const std::string_view part :
       std::initializer_list<std::string_view>{draw, prompt, prompt_register, language, model}) {
    hash = text::hash_bytes(part, hash);
  }
  // The letter keeps a spreadsheet from reading it as a number.
  key = fmt::format("g{:016x}", hash);
}

Side side_of(std::string_view label) {
  if (label == "informal") return kInformal;
  return label == "formal" || label == "polite" ? kFormal : kUnjudged;
}

std::vector<std::string_view> labels_of(std::string_view language) {
  const Language& found = require_language(language);
  if (found.has_style) return {kStyleLabelNames.begin(), kStyleLabelNames.end()};
  return address_labels(found);
}

std::string checked_label(const std::string& cell, const std::string& language) {
  std::string label = text::ascii_lower(cell);
  const auto labels = labels_of(language);
  if (!label.empty() && std::ranges::count(labels, label) == 0) {
    throw Error(fmt::format("'{}' is no label; write one of {}", cell, fmt::join(labels, ", ")));
  }
  return label;
}

}  // namespace teinei::audit
