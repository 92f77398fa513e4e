#include "japanese/lexicon.h"

#include <algorithm>
#include <cstring>
#include <unordered_map>

#include "teinei/error.h"
#include "text/data_table.h"
#include "text/unicode.h"

namespace teinei::japanese {
namespace {

/// Two kana or kanji.
constexpr std::size_t kKeyBytes = 6;

template <class Entry>
using Index = std::unordered_map<std::uint64_t, std::vector<Entry>>;

std::uint64_t key_at(std::string_view text, bool at_end) {
  std::uint64_t key = 0;
  if (text.size() >= kKeyBytes) {
    std::memcpy(&key, text.data() + (at_end ? text.size() - kKeyBytes : 0), kKeyBytes);
  }
  return key;
}

template <class Entry>
void add_longest_first(std::vector<Entry>& entries, Entry entry, std::string_view Entry::*text) {
  const auto shorter = std::ranges::find_if(
      entries, [&](const Entry& other) { return (other.*text).size() < (entry.*text).size(); });
  entries.insert(shorter, std::move(entry));
}

template <class Entry>
std::span<const Entry> find(const Index<Entry>& index, std::uint64_t key) {
  const auto found = index.find(key);
  return found != index.end() ? found->second : std::span<const Entry>();
}

}  // namespace

Honorific parse_honorific(std::string_view name) {
  return name == "respectful" ? Honorific::respectful : Honorific::humble;
}

std::span<const Phrase> phrases_starting_like(std::string_view text) {
  static const Index<Phrase> index = [] {
    Index<Phrase> phrases;
    for (const text::Row& row : text::read_table("ja/phrases.tsv", 4)) {
      Phrase phrase{.text = row[0], .counterpart = row[2]};
      if (!row[1].empty()) phrase.ending = row[1] == "polite" ? Ending::polite : Ending::plain;
      if (row[3] == "start") phrase.where = Phrase::Where::start;
      if (row[3] == "end") phrase.where = Phrase::Where::end;
      if (row[3] == "alone") phrase.where = Phrase::Where::alone;
      add_longest_first(phrases[key_at(row[0], false)], phrase, &Phrase::text);
    }
    return phrases;
  }();
  return find(index, key_at(text, false));
}

std::span<const HonorificVerb> honorific_verbs_ending_like(std::string_view lemma) {
  static const Index<HonorificVerb> index = [] {
    Index<HonorificVerb> verbs;
    for (const text::Row& row : text::read_table("ja/honorific_verbs.tsv", 5)) {
      add_longest_first(verbs[key_at(row[0], true)],
                        {row[0], parse_honorific(row[1]), text::split_words(row[2]), row[3],
                         text::split_words(row[4])},
                        &HonorificVerb::verb);
    }
    return verbs;
  }();
  return find(index, key_at(lemma, true));
}

WordList::WordList(std::string_view name) {
  static const std::vector<text::Row> rows = text::read_table("ja/word_lists.tsv", 2);
  for (const text::Row& row : rows) {
    if (row[0] != name) continue;
    for (const std::string_view word : text::split_words(row[1])) words_.insert(word);
  }
  if (words_.empty()) throw Error("data/ja/word_lists.tsv", "it has no list " + std::string(name));
}

}  // namespace teinei::japanese
