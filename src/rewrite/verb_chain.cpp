#include "rewrite/verb_chain.h"

#include <algorithm>

#include "japanese/honorifics.h"
#include "rewrite/honorific_forms.h"

namespace teinei::rewriting {

using japanese::word_named;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

std::pair<Word, int> VerbChain::main_verb() const {
  const Draft& first = chain_[0];
  const Token& noun = sentence_.at(first.begin - 1);
  if (first.word.lemma != "する" || noun.detail != Detail::verbal || noun.after_space)
    return {first.word, first.begin};
  return {{std::string(noun.surface) + "する", Conjugation::suru}, first.begin - 1};
}

bool VerbChain::replace_main_verb(const std::optional<Word>& word) {
  const auto [verb, begin] = main_verb();
  // Neither a prefix inside a compound, nor a new stem before れる, せる or a contraction.
  const Token& before = sentence_.at(begin - 1);
  const bool in_compound =
      before.pos == Pos::prefix || (before.pos == Pos::noun && before.detail != Detail::adverbial &&
                                    before.detail != Detail::suffix);
  if (!word || (in_compound && (noun_of(verb).empty() || !word->lemma.starts_with(noun_of(verb)))))
    return false;
  const Form form = chain_[0].inflection.form;
  if (form == Form::irrealis ||
      (form == Form::stem && (chain_.size() == 1 || chain_[1].word.lemma != "たい")))
    return false;
  return chain_[0].set_word(begin, *word);
}

Draft* VerbChain::auxiliary(std::initializer_list<std::string_view> verbs) {
  for (std::size_t i = chain_.size(); i-- > 0;) {
    if (is_one_of(chain_[i].word.lemma, verbs) && chain_[i].inflection.form != Form::irrealis &&
        japanese::follows_te(sentence_, chain_[i].begin) &&
        (chain_[i].inflection.form != Form::stem ||
         (i + 1 < chain_.size() && chain_[i + 1].word.lemma == "たい"))) {
      return &chain_[i];
    }
  }
  return nullptr;
}

bool VerbChain::replace_auxiliary(std::initializer_list<std::string_view> verbs,
                                  std::string_view replacement) {
  Draft* draft = auxiliary(verbs);
  return draft != nullptr && draft->set_word(draft->begin, word_named(replacement));
}

bool VerbChain::replace_progressive(std::string_view replacement) {
  // The て of てる is the auxiliary's own.
  Draft& last = chain_.back();
  if (chain_.size() == 1 || !is_one_of(sentence_.at(last.begin).base, {"てる", "でる"})) {
    return replace_auxiliary({"いる"}, replacement);
  }
  Word word = word_named(replacement);
  word.lemma.insert(0, last.word.lemma.substr(0, 3));
  return last.set_word(last.begin, word);
}

bool VerbChain::is_idiom() const {
  const int begin = chain_[0].begin;
  if (sentence_.at(begin - 2).spelled(
          {"気", "腹", "耳", "身", "首", "風邪", "かぜ", "年", "嘘", "うそ"}))
    return true;
  const Token& before = sentence_.at(begin - 1);
  if (chain_[0].word.lemma == "やる" && before.is_particle("に")) return true;
  return chain_[0].word.lemma == "する" && !chain_[0].request &&
         (before.pos == Pos::adverb || before.spelled({"と", "たり", "だり"}));
}

}  // namespace teinei::rewriting
