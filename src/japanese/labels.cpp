#include "japanese/labels.h"

#include <algorithm>

#include "japanese/lexicon.h"

namespace teinei::japanese {

bool is_label(const Sentence& sentence) {
  static const WordList stative("stative");
  const auto& predicates = sentence.predicates;
  if (predicates.empty() ||
      std::ranges::any_of(predicates, [](const Predicate& p) { return p.inflection.polite; }))
    return false;
  const Predicate& last = predicates.back();
  // A question with no verb is a title: パスワードをお忘れ？
  if (last.kind == Predicate::Kind::omitted_copula) return last.particles_end == last.end;
  if (sentence.terminated) return false;
  if (last.role != Role::main || last.inflection.form != Form::finite ||
      sentence.at(0).pos == Pos::symbol)
    return true;
  if (last.kind == Predicate::Kind::copula) return false;
  if (last.particles_end > last.end)
    return sentence.at(last.end).spelled({"か", "の", "から", "ので"});
  const auto has = [&](std::initializer_list<std::string_view> particles) {
    return std::ranges::any_of(sentence.tokens, [&](const Token& token) {
      return token.pos == Pos::particle && token.spelled(particles);
    });
  };
  const std::string_view verb = sentence.at(last.head).base;
  if (verb == "ある" && sentence.at(last.head - 1).surface == "で") return false;
  // {name}が所有している describes an item.
  if (verb == "いる" && !last.inflection.past && sentence.at(0).surface == "X")
    return !has({"は", "を", "に"});
  if (last.inflection.past || verb == "できる" || verb == "いる")
    return !has({"が", "は", "を", "に"});
  return !((last.kind == Predicate::Kind::adjective || stative.has(verb)) && has({"が", "は"}));
}

}  // namespace teinei::japanese
