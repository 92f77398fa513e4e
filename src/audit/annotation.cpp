#include "audit/annotation.h"

#include <algorithm>
#include <set>

#include "teinei/error.h"

namespace teinei::audit {
namespace {

constexpr std::size_t kShared = 50;
constexpr std::size_t kSharedLabels = 3;
constexpr auto kLoan = std::chrono::minutes(5);

}  // namespace

Annotation::Annotation(const std::filesystem::path& study)
    : study_(study), generations_(study_.generations()) {}

std::vector<std::string> Annotation::languages() const {
  std::set<std::string> tags;
  for (const Generation& generation : generations_) tags.insert(generation.language);
  return {tags.begin(), tags.end()};
}

Annotation::Task Annotation::next(const std::string& annotator, const std::string& language) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(loans_, [&](const auto& loan) {
    return loan.first == annotator || loan.second.until < Clock::now();
  });
  Task task;
  for (const Generation& one : generations_) {
    if (one.language != language) continue;
    const std::size_t wanted = ++task.total <= kShared ? kSharedLabels : 1;
    task.labelled += one.votes.empty() ? 0 : 1;
    if (!task.key.empty() || std::ranges::count(one.votes, annotator, &Vote::annotator) > 0)
      continue;
    const std::size_t lent =
        std::ranges::count_if(loans_, [&](const auto& loan) { return loan.second.key == one.key; });
    if (one.votes.size() + lent >= wanted) continue;
    task.key = one.key;
    task.text = one.text;
    loans_[annotator] = {one.key, Clock::now() + kLoan};
  }
  return task;
}

void Annotation::vote(const std::string& key, const Vote& vote) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::lower_bound(generations_, key, {}, &Generation::key);
  if (found == generations_.end() || found->key != key)
    throw Error("the study has no such generation; load the page again");
  study_.vote(key, {vote.annotator, checked_label(vote.label, found->language)});
  std::erase_if(found->votes,
                [&](const Vote& earlier) { return earlier.annotator == vote.annotator; });
  if (!vote.label.empty()) found->votes.push_back(vote);
}

}  // namespace teinei::audit
