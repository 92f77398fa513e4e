#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "japanese/morphology.h"
#include "teinei/detect.h"
#include "text/mapped_text.h"

namespace teinei::japanese {

struct Phrase;
struct HonorificVerb;

/// What a predicate does in its sentence.
enum class Role : std::uint8_t {
  /// It ends the sentence.
  main,
  /// It ends a thought before a comma or a space, and the sentence runs on.
  run_on,
  /// Before が, けど, から, ので, し or のに.
  clause,
  /// Before a quoting と or って, or a question inside the sentence.
  quoted,
  /// An auxiliary follows: 読ん(で)いる, 読み(たい), 読む(だろう).
  continued,
  /// It modifies a noun or a later predicate.
  modifier,
};

/// How an honorific is built.
enum class Pattern : std::uint8_t {
  none,
  /// A verb of its own: おっしゃる.
  suppletive,
  /// お/ご + stem + になる, する, いたす, ください, です and the like.
  prefixed,
};

struct HonorificUse {
  Honorific kind = Honorific::none;
  Pattern pattern = Pattern::none;
  /// The construction's first token.
  int begin = 0;
  /// The lexicon's entry for the inflecting verb or the whole phrase, if it has one.
  const HonorificVerb* entry = nullptr;
  /// For `prefixed`: the verb that the stem belongs to.
  std::optional<Word> inner;
};

/// One inflecting word with the endings that follow it. A chain such as 読んでいました is two.
struct Predicate {
  enum class Kind : std::uint8_t {
    verb,
    adjective,
    copula,
    /// A noun that ends a spoken sentence with the copula left out: 本当？, 雨ね. It has no tokens.
    omitted_copula,
    /// A fixed expression from the lexicon.
    phrase,
  };
  Kind kind = Kind::verb;
  /// Its tokens are [head, end), and the particles after it [end, particles_end).
  int head = 0;
  int end = 0;
  int particles_end = 0;
  Inflection inflection;
  Role role = Role::modifier;
  const Phrase* phrase = nullptr;
  HonorificUse honorific;
};

/// One sentence, analysed. Detection and rewriting both read this.
struct Sentence {
  /// In the user's text, with its closing punctuation.
  Span span;
  /// What MeCab read: normalised, with quotations and code replaced by a name, markup and asides
  /// left out, and one 。, ？ or 、 for the closing punctuation.
  text::MappedText text;
  /// Whether the writer closed it with a full stop, a question mark or the like.
  bool terminated = false;
  bool question = false;
  /// Inside a segment that is nothing but quotations.
  bool quoted = false;
  /// In parentheses within other text.
  bool aside = false;
  std::vector<Token> tokens;
  std::vector<Predicate> predicates;

  /// An `edge` token outside the sentence.
  [[nodiscard]] const Token& at(int index) const {
    static const Token kEdge;
    return index >= 0 && index < size() ? tokens[index] : kEdge;
  }
  [[nodiscard]] int size() const { return static_cast<int>(tokens.size()); }

  /// Where tokens [begin, end) lie in `text`. An empty range lies right after token `begin - 1`.
  [[nodiscard]] Span extent(int begin, int end) const {
    if (end == 0) return {};
    const std::string_view last = tokens[end - 1].surface;
    const std::size_t stop = last.data() + last.size() - text.text().data();
    return {begin == end ? stop : tokens[begin].surface.data() - text.text().data(), stop};
  }
  [[nodiscard]] std::string_view spelling(int begin, int end) const {
    return extent(begin, end).of(text.text());
  }
};

}  // namespace teinei::japanese
