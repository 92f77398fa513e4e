#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "teinei/detect.h"

namespace teinei::japanese {

/// A row of data/ja/phrases.tsv.
struct Phrase {
  enum class Where : std::uint8_t { anywhere, start, end, alone };
  std::string_view text;
  Ending ending = Ending::none;
  std::string_view counterpart;
  Where where = Where::anywhere;
};

/// A row of data/ja/honorific_verbs.tsv.
struct HonorificVerb {
  std::string_view verb;
  Honorific kind = Honorific::none;
  std::vector<std::string_view> plain;
  std::string_view plain_after_te;
  std::vector<std::string_view> not_after;
};

/// The phrases that share their first two characters with `text`, longest first.
std::span<const Phrase> phrases_starting_like(std::string_view text);

/// The verbs that share their last two characters with `lemma`, longest first.
std::span<const HonorificVerb> honorific_verbs_ending_like(std::string_view lemma);

/// A list in data/ja/word_lists.tsv.
class WordList {
 public:
  explicit WordList(std::string_view name);
  [[nodiscard]] bool has(std::string_view word) const { return words_.contains(word); }

 private:
  std::unordered_set<std::string_view> words_;
};

Honorific parse_honorific(std::string_view name);

}  // namespace teinei::japanese
