#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "japanese/conjugation.h"

namespace teinei::japanese {

enum class Pos : std::uint8_t {
  /// Before the first token and after the last.
  edge,
  noun,
  verb,
  adjective,
  auxiliary,
  particle,
  prefix,
  adverb,
  adnominal,
  conjunction,
  interjection,
  symbol,
};

/// IPADIC's first subcategory, where the rules need it.
enum class Detail : std::uint8_t {
  none,
  dependent,
  suffix,
  /// A noun that takes する.
  verbal,
  /// A な adjective's stem.
  adjectival,
  /// A noun that makes an adjective with ない.
  nai_stem,
  adverbial,
  pronoun,
  number,
  person,
  proper,
  /// A word that the dictionary lacks.
  unknown,
  case_marker,
  quotative,
  compound,
  conjunctive,
  sentence_final,
  topic,
  /// The auxiliary た or だ of the past, as against the copula.
  past,
};

/// The inflected shape of one token.
enum class Shape : std::uint8_t {
  other,
  dictionary,
  irrealis,
  volitional,
  stem,
  conditional,
  imperative
};

struct Token {
  std::string_view surface;
  /// The dictionary form of a word that inflects, else the surface.
  std::string_view base;
  Pos pos = Pos::edge;
  Detail detail = Detail::none;
  Conjugation conjugation = Conjugation::none;
  Shape shape = Shape::other;
  bool after_space = false;

  [[nodiscard]] bool is(Pos wanted, Detail kind) const { return pos == wanted && detail == kind; }
  [[nodiscard]] bool is_auxiliary(std::string_view lemma) const {
    return pos == Pos::auxiliary && base == lemma;
  }
  [[nodiscard]] bool is_particle(std::string_view text) const {
    return pos == Pos::particle && surface == text;
  }
  [[nodiscard]] bool spelled(std::initializer_list<std::string_view> spellings) const {
    for (const std::string_view spelling : spellings) {
      if (surface == spelling) return true;
    }
    return false;
  }
  [[nodiscard]] Word word() const { return {std::string(base), conjugation}; }
};

/// MeCab's analysis with IPADIC. The tokens point into `text` and the dictionary.
/// Safe on any thread: the dictionary is shared, and each thread has its own lattice.
void tokenize(std::string_view text, std::vector<Token>& tokens);

/// The words of a text of any length.
std::vector<std::string_view> split_into_words(std::string_view text);

/// The verb whose ます stem is `stem`, if the dictionary has one.
std::optional<Word> verb_with_stem(std::string_view stem);

/// The class of the verb or adjective that ends `phrase`, which is in its dictionary form.
Word word_named(std::string_view phrase);

}  // namespace teinei::japanese
