#include "check/norms.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace teinei::checking {
namespace {

using formats::Part;

/// Fewer votes than this say nothing of a group.
constexpr std::size_t kFewest = 4;

std::string nearest_kin(const Source& source, const Entry& entry) {
  return entry.segment->part == Part::string && !source.place.root.empty() ? source.place.root
                                                                           : source.path;
}

}  // namespace

Norms::Norms(const std::vector<Source>& sources, Label expect) : expect_(expect) {
  for (const Source& source : sources) {
    const Entry* previous = nullptr;
    std::array<Votes*, 2> groups{};
    for (const Entry& entry : source.entries) {
      const Part part = entry.segment->part;
      if (previous == nullptr || previous->locale != entry.locale ||
          previous->segment->part != part) {
        // Subtitles have many speakers.
        const bool votes = part != Part::subtitle && stated(source, entry) == Label::neutral;
        groups = {};
        if (votes)
          groups = {&votes_[{entry.locale, part, nearest_kin(source, entry)}],
                    &votes_[{entry.locale, part, ""}]};
      }
      previous = &entry;
      for (const Unit& unit : entry.units) {
        for (Votes* group : groups) {
          if (group != nullptr) ++group->at(index_of(unit.markers.back().label));
        }
      }
    }
  }
}

Label Norms::stated(const Source& source, const Entry& entry) const {
  return expect_ != Label::neutral
             ? expect_
             : source.policy->expected(source.path, entry.locale, entry.segment->part);
}

Norm Norms::inferred(const Group& group) const {
  const auto& [locale, part, kin] = group;
  const auto found = votes_.find(group);
  if (found == votes_.end()) return {};
  Votes votes = found->second;
  const bool merges = locale.starts_with("ko") || locale.starts_with("ja");
  if (merges) {
    const auto [fewer, more] =
        std::minmax({&votes[index_of(Label::polite)], &votes[index_of(Label::formal)]},
                    [](const auto* a, const auto* b) { return *a < *b; });
    *more += std::exchange(*fewer, 0);
  }
  const auto* const most = std::ranges::max_element(votes);
  const std::size_t others = std::accumulate(votes.begin(), votes.end(), std::size_t{0}) - *most;
  // The more votes there are, the smaller a majority will do.
  if ((*most >= kFewest && *most >= 3 * others) ||
      (*most >= 2 * kFewest && 2 * *most >= 3 * others) ||
      (*most >= 5 * kFewest && *most > others)) {
    return {static_cast<Label>(most - votes.begin()), merges};
  }
  return !kin.empty() && *most + others < 2 * kFewest ? inferred({locale, part, ""}) : Norm();
}

Norm Norms::of(const Source& source, const Entry& entry) const {
  const Label level = stated(source, entry);
  if (level == Label::neutral)
    return inferred({entry.locale, entry.segment->part, nearest_kin(source, entry)});
  const bool two_levels = entry.language->levels.size() == 2;
  return {two_levels && level == Label::polite ? Label::formal : level,
          entry.language->tag == "ja"};
}

std::vector<std::string> Norms::notices() const {
  std::vector<std::string> notices;
  for (const auto& [group, votes] : votes_) {
    const auto& [locale, part, kin] = group;
    const std::size_t informal = votes[index_of(Label::informal)];
    const std::size_t higher = votes[index_of(Label::polite)] + votes[index_of(Label::formal)];
    if (kin.empty() || informal == 0 || higher == 0 || inferred(group).level != Label::neutral)
      continue;
    notices.push_back(fmt::format(
        "{}: no verdict on {} {} text, with {} informal and {} higher; state the level with "
        "--expect",
        kin.substr(0, kin.find_last_not_of("._-") + 1), locale,
        formats::kPartNames.at(static_cast<std::size_t>(part)), informal, higher));
  }
  return notices;
}

}  // namespace teinei::checking
