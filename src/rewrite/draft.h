#pragma once

#include <optional>
#include <string>
#include <vector>

#include "japanese/sentence.h"

namespace teinei::rewriting {

using japanese::Conjugation;
using japanese::Detail;
using japanese::Form;
using japanese::Inflection;
using japanese::Pos;
using japanese::Predicate;
using japanese::Role;
using japanese::Sentence;
using japanese::Token;
using japanese::Word;

/// A predicate as it will be written. The steps of a rewrite change its word and its inflection,
/// and the conjugation table spells the result.
struct Draft {
  /// The last of the predicates that it stands for.
  std::size_t index = 0;
  /// The tokens that it replaces.
  int begin = 0;
  int end = 0;
  /// Of class `none` if the word cannot be inflected safely.
  Word word;
  Inflection inflection;
  /// The word's て form and ください, however the sentence spelled its request.
  bool request = false;
  /// The honorific among its words.
  const japanese::HonorificUse* honorific = nullptr;
  /// What comes before the word, in the place of tokens that it has taken in.
  std::string lead;
  /// What follows the word, if that changes: `end` then covers the particles.
  std::string tail;
  /// Replaces the inflected word.
  std::optional<std::string> literal;
  bool changed = false;

  [[nodiscard]] bool is_copula() const {
    return word.conjugation == Conjugation::copula ||
           word.conjugation == Conjugation::written_copula;
  }
  [[nodiscard]] bool is_adjective() const { return word.conjugation == Conjugation::adjective; }
  [[nodiscard]] bool is_verb() const {
    return word.conjugation != Conjugation::none && !is_copula() && !is_adjective();
  }
  /// Nothing if the language has no such form.
  [[nodiscard]] std::optional<std::string> spell() const;

  /// Takes on `wanted` if it can be spelled.
  bool become(Draft wanted);
  bool set_word(int from, Word replacement);
  bool set_inflection(Inflection replacement);
  /// Writes `text` in the place of the tokens from `begin` to `until`.
  bool write(std::string text, int until);
};

using Drafts = std::vector<Draft>;

/// One draft for each predicate, but that a request and である take one for all their words.
void draft_sentence(const Sentence& sentence, Drafts& drafts);

/// Whether no one does the verb at will.
bool is_involuntary(std::string_view verb);
/// With or without a question mark.
bool asks(const Sentence& sentence, const Predicate& predicate);

}  // namespace teinei::rewriting
