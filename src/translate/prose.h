#pragma once

#include <deque>

#include "translate/layout.h"

namespace teinei::translate {

/// What words with no closing punctuation are.
enum class Setting : std::uint8_t {
  /// A sentence like any other.
  text,
  /// A message's branch or a label before a value: a sentence, unless it is a word or two.
  message,
  /// The inside of a link or the like, within another sentence.
  element,
};

/// Gathers words and kept stretches, and parts them into sentences of a size that a model can take.
class Prose {
 public:
  Prose(Layout& layout, const Backend& backend, Setting setting);

  [[nodiscard]] static bool is_reserved(std::string_view word);
  void add_words(std::string_view words) { words_ += words; }
  /// Returns how many bytes of `after` it took along: the closing mark of "%s".
  std::size_t add_kept(Parts kept, std::string_view after);
  /// It ends the sentence before it.
  void add_boundary(const Parts& boundary);
  Parts finish();

 private:
  void flush();
  void add_sentences(std::string_view marked);
  /// Returns what follows the quotation, or all of `marked` if it starts with none.
  std::string_view add_quotation(std::string_view marked);
  void add_sentence(std::string_view marked);
  void add_whole(std::string_view marked, Sentence sentence);

  Layout& layout_;
  const Backend& backend_;
  Setting setting_;
  /// Whether the target language puts spaces between sentences.
  bool spaced_;
  Parts parts_;
  /// With a mark for each of `kept_`.
  std::string words_;
  std::deque<Parts> kept_;
};

}  // namespace teinei::translate
