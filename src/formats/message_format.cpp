#include <unicode/messagepattern.h>

#include "formats/parsers.h"
#include "text/unicode.h"

namespace teinei::formats {
namespace {

/// Past these a message is read as one text.
constexpr std::size_t kMaxBranches = 100;
constexpr std::size_t kMaxBytes = 1 << 14;

class Branches {
 public:
  explicit Branches(const text::MappedText& message) : message_(message), pattern_(status_) {
    const std::string_view text = message.text();
    pattern_.parse(icu::UnicodeString::fromUTF8({text.data(), static_cast<int32_t>(text.size())}),
                   nullptr, status_);
    for (std::size_t at = 0; at < text.size();) {
      const std::size_t begin = at;
      offsets_.insert(offsets_.end(), U16_LENGTH(text::next_code_point(text, at)), begin);
    }
    offsets_.push_back(text.size());
  }

  /// The part that starts each branch; none if the message is malformed.
  [[nodiscard]] std::vector<int> starts() const {
    std::vector<int> found;
    for (int i = 1; U_SUCCESS(status_) != 0 && i < pattern_.countParts(); ++i) {
      if (pattern_.getPartType(i) == UMSGPAT_PART_TYPE_MSG_START) found.push_back(i);
    }
    return found;
  }

  /// The text of the branch that starts at this part.
  [[nodiscard]] Span span_of(int start) const {
    return {offsets_[pattern_.getPart(start).getLimit()],
            offsets_[pattern_.getPatternIndex(pattern_.getLimitPartIndex(start))]};
  }

  [[nodiscard]] bool is_one_argument() const {
    const std::string_view text = text::trim(message_.text());
    return text.starts_with('{') && text.ends_with('}') &&
           pattern_.getLimitPartIndex(1) + 2 == pattern_.countParts();
  }

  /// The first argument that has branches.
  [[nodiscard]] Span first_choice() const {
    int start = starts().front();
    while (pattern_.getPartType(start) != UMSGPAT_PART_TYPE_ARG_START) --start;
    return {offsets_[pattern_.getPatternIndex(start)],
            offsets_[pattern_.getPart(pattern_.getLimitPartIndex(start)).getLimit()]};
  }

  /// Appends the message that starts at part `start`, taking the branches on the way to `wanted`
  /// and elsewhere the last.
  void spell(int start, int wanted, text::MappedText& out) const {
    const int limit = pattern_.getLimitPartIndex(start);
    std::size_t at = offsets_[pattern_.getPart(start).getLimit()];
    for (int i = start + 1; i < limit; ++i) {
      if (pattern_.getPartType(i) != UMSGPAT_PART_TYPE_ARG_START) continue;
      const int end = pattern_.getLimitPartIndex(i);
      int chosen = 0;
      for (int branch = i + 1; branch < end; branch = pattern_.getLimitPartIndex(branch) + 1) {
        if (pattern_.getPartType(branch) != UMSGPAT_PART_TYPE_MSG_START) continue;
        chosen = branch;
        if (branch <= wanted && wanted < pattern_.getLimitPartIndex(branch)) break;
      }
      if (chosen != 0) {
        out.append(message_, {at, offsets_[pattern_.getPatternIndex(i)]});
        spell(chosen, wanted, out);
        at = offsets_[pattern_.getPart(end).getLimit()];
      }
      i = end;
    }
    out.append(message_, {at, offsets_[pattern_.getPatternIndex(limit)]});
  }

 private:
  const text::MappedText& message_;
  UErrorCode status_ = U_ZERO_ERROR;
  icu::MessagePattern pattern_;
  /// The byte offset of each UTF-16 unit.
  std::vector<std::size_t> offsets_;
};

bool may_branch(std::string_view text) {
  return text.size() <= kMaxBytes && text.find('{') != std::string_view::npos &&
         (text.find("plural") != std::string_view::npos ||
          text.find("select") != std::string_view::npos);
}

std::string hoist(std::string_view text, Span choice, std::span<const Span> branches) {
  const std::string_view before = text.substr(0, choice.begin);
  const std::string_view after = text.substr(choice.end);
  // Inside a branch, # would become the number; and two choices, or many branches, would multiply.
  if (before.find('#') != std::string_view::npos || after.find('#') != std::string_view::npos ||
      branches.back().end > choice.end ||
      text.size() + branches.size() * (before.size() + after.size()) > kMaxBytes)
    return {};
  std::string hoisted;
  std::size_t at = choice.begin;
  for (const Span branch : branches) {
    hoisted.append(text.substr(at, branch.begin - at)).append(before);
    hoisted.append(branch.of(text)).append(after);
    at = branch.end;
  }
  return hoisted.append(text.substr(at, choice.end - at));
}

}  // namespace

Branching branches_of(std::string_view text) {
  if (!may_branch(text)) return {};
  text::MappedText message;
  message.copy(text, {0, text.size()});
  const Branches branches(message);
  Branching found;
  for (const int start : branches.starts()) {
    const Span span = branches.span_of(start);
    if (found.branches.empty() || found.branches.back().end <= span.begin)
      found.branches.push_back(span);
  }
  if (found.branches.empty() || branches.is_one_argument()) return found;
  return {.inside_words = true, .hoisted = hoist(text, branches.first_choice(), found.branches)};
}

void expand_branches(Segment segment, Segments& out) {
  if (may_branch(segment.text.text())) {
    const Branches branches(segment.text);
    if (const auto starts = branches.starts(); !starts.empty() && starts.size() <= kMaxBranches) {
      for (const int start : starts) {
        Segment variant = segment;
        variant.text.clear();
        branches.spell(0, start, variant.text);
        if (!variant.text.text().empty()) out.push_back(std::move(variant));
      }
      return;
    }
  }
  out.push_back(std::move(segment));
}

}  // namespace teinei::formats
