#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "teinei/label.h"

namespace teinei::text {

/// A word, a number or one other character, in a language that writes spaces.
struct Word {
  enum class Kind : std::uint8_t { letters, number, mark };
  Kind kind = Kind::letters;
  Span span;
  /// For a mark, the character.
  char32_t first = 0;
  bool capitalised = false;
  /// Two or more capitals and no small letter.
  bool shouted = false;
  /// In lower case and NFC, without joiners. An apostrophe inside a word ends it, and is kept as ':
  /// t’aime is t' and aime. Valid until the next word is read.
  std::string_view folded;
};

class WordReader {
 public:
  WordReader(std::string_view text, Span within)
      : text_(text.substr(0, within.end)), at_(within.begin) {}

  /// White space is skipped, but for line breaks, which are marks.
  bool next(Word& word);

 private:
  void read_letters(Word& word);

  std::string_view text_;
  std::size_t at_;
  std::string folded_;
};

/// A lexicon's word as `WordReader` would fold it.
std::string fold_word(std::string_view word);

}  // namespace teinei::text
