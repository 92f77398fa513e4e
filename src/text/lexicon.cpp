#include "text/lexicon.h"

#include <unicode/unistr.h>

#include <algorithm>

#include "teinei/error.h"
#include "text/hash.h"
#include "text/unicode.h"
#include "text/words.h"

namespace teinei::text {
namespace {

std::uint64_t hash_backwards(std::string_view word) {
  std::uint64_t hash = 0;
  for (auto byte = word.rbegin(); byte != word.rend(); ++byte)
    hash = extend_hash(hash, static_cast<unsigned char>(*byte));
  return hash;
}

/// A clitic moves the stress, and with it the written accent: cuénteme.
std::string without_acute(std::string_view word) {
  std::string plain(word);
  for (const auto& [accented, bare] :
       {std::pair{"á", "a"}, {"é", "e"}, {"í", "i"}, {"ó", "o"}, {"ú", "u"}}) {
    if (const auto at = plain.find(accented); at != std::string::npos) plain.replace(at, 2, bare);
  }
  return plain;
}

}  // namespace

Classes Lexicon::named(std::string_view name) {
  const std::size_t bit = names_.emplace(name, names_.size()).first->second;
  if (bit >= Classes().size()) throw Error("a language's file names too many classes");
  return Classes().set(bit);
}

void Lexicon::add_word(std::string_view word, const Classes& classes) {
  entries_[hash_backwards(fold_word(word))].as_word |= classes;
}

void Lexicon::add_suffix(std::string_view suffix, const Classes& classes) {
  // A Korean consonant stands for every syllable that ends in it: ㅂ니다.
  constexpr std::u32string_view kFinals =
      U" ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ";
  if (const std::size_t final = kFinals.find(first_code_point(suffix));
      final != std::u32string_view::npos) {
    for (auto syllable = static_cast<UChar32>(U'가' + final); syllable <= 0xD7A3;
         syllable += kFinals.size()) {
      std::string spelled;
      add_suffix(icu::UnicodeString(syllable).toUTF8String(spelled).append(suffix.substr(3)),
                 classes);
    }
    return;
  }
  const std::string folded = fold_word(suffix);
  entries_[hash_backwards(folded)].as_suffix |= classes;
  longest_suffix_ = std::max(longest_suffix_, folded.size());
}

void Lexicon::add_verb(std::string_view stems, const std::vector<Ending>& paradigm) {
  const auto parts = split(stems, '/');
  for (const Ending& ending : paradigm) {
    std::size_t stem = std::min(ending.stem, parts.size() - 1);
    while (parts[stem].empty() && stem > 0) --stem;
    add_word(std::string(parts[stem]).append(ending.text), ending.classes);
  }
}

void Lexicon::add(const Row& row) {
  const std::string_view kind = row[0];
  const auto names = split_words(row[1]);
  Classes classes;
  const bool of_paradigm = kind == "forms" || kind == "verbs";
  for (std::size_t i = of_paradigm ? 1 : 0; i < names.size(); ++i) classes |= named(names[i]);
  for (const std::string_view word : split_words(row[2])) {
    if (kind == "words") {
      add_word(word, classes);
    } else if (kind == "suffix") {
      add_suffix(word, classes);
    } else if (kind == "clitic") {
      entries_[hash_backwards(word)].as_clitic |= classes;
      clitics_.push_back(word);
    } else if (kind == "forms") {
      paradigms_[names.at(0)].push_back(
          {static_cast<std::size_t>(word[0] - '1'), word.substr(1), classes});
    } else {
      add_verb(word, paradigms_.at(names.at(0)));
    }
  }
}

Classes Lexicon::classify_host(std::string_view host, int clitics_left) const {
  Classes classes;
  for (const std::string_view clitic : clitics_) {
    if (host.size() < clitic.size() + 2 || host.back() != clitic.back() || !host.ends_with(clitic))
      continue;
    const std::string_view rest = host.substr(0, host.size() - clitic.size());
    const auto found = entries_.find(hash_backwards(without_acute(rest)));
    Classes inner = found != entries_.end() ? found->second.as_word : Classes();
    if (inner.none() && clitics_left > 1) inner = classify_host(rest, clitics_left - 1);
    if (inner.any()) classes |= inner | entries_.at(hash_backwards(clitic)).as_clitic;
  }
  return classes;
}

Classes Lexicon::classify(std::string_view word) const {
  Classes by_suffix;
  std::uint64_t hash = 0;
  for (std::size_t length = 1; length <= word.size(); ++length) {
    const auto byte = static_cast<unsigned char>(word[word.size() - length]);
    hash = extend_hash(hash, byte);
    const bool whole = length == word.size();
    if (!whole && (length > longest_suffix_ || length == 1 || (byte & 0xC0U) == 0x80)) continue;
    const auto found = entries_.find(hash);
    if (found == entries_.end()) continue;
    by_suffix |= found->second.as_suffix;
    if (whole && found->second.as_word.any()) return by_suffix | found->second.as_word;
  }
  return by_suffix | classify_host(word, 2);
}

}  // namespace teinei::text
