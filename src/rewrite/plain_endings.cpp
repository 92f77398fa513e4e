#include <algorithm>

#include "japanese/lexicon.h"
#include "rewrite/endings.h"
#include "text/unicode.h"

namespace teinei::rewriting {
namespace {

/// Exposition is long, dense in kanji and names no one who is talking.
bool reads_as_exposition(const Sentence& sentence) {
  static const japanese::WordList personal("personal");
  constexpr std::size_t kShortest = 20;
  std::size_t characters = 0;
  std::size_t kanji = 0;
  const std::string_view text = sentence.text.text();
  for (std::size_t at = 0; at < text.size(); ++characters) {
    kanji += text::is_kanji(text::next_code_point(text, at)) ? 1 : 0;
  }
  return characters >= kShortest && 5 * kanji >= 2 * characters && !sentence.question &&
         std::ranges::none_of(sentence.tokens, [](const Token& token) {
           return token.detail == Detail::sentence_final || token.pos == Pos::interjection ||
                  personal.has(token.surface);
         });
}

/// Whether です here only adds politeness to a word that is a predicate by itself.
bool follows_predicate(const Sentence& sentence, const Draft& draft) {
  if (draft.index == 0) return false;
  const Predicate& before = sentence.predicates[draft.index - 1];
  return before.end == draft.begin && before.inflection.form == Form::finite &&
         before.kind != Predicate::Kind::copula && before.kind != Predicate::Kind::phrase;
}

/// Whether the か of a question goes, since its question mark says as much.
bool drops_question_particle(const Sentence& sentence, const Draft& draft, PlainStyle style) {
  const Predicate& predicate = sentence.predicates[draft.index];
  return style != PlainStyle::written && sentence.question && predicate.role == Role::main &&
         draft.inflection.form == Form::finite &&
         sentence.spelling(draft.end, predicate.particles_end) == "か";
}

bool present_copula(const Sentence& sentence, Draft& draft, PlainStyle style) {
  const Token& before = sentence.at(draft.begin - 1);
  const Token& next = sentence.at(draft.end);
  const bool bare_question = sentence.question && draft.end + 1 == sentence.size();
  const bool question = next.spelled({"か", "かしら", "かな"}) || bare_question;
  const bool drops =
      before.surface == "いかが"
          ? next.surface == "か" && draft.end + 2 == sentence.size()
          : drops_question_particle(sentence, draft, style) && before.surface != "の";
  const int end = draft.end + (drops ? 1 : 0);
  if (follows_predicate(sentence, draft)) return draft.write("", end);
  if (question && before.surface == "ん") {
    --draft.begin;
    return draft.write("の", end);
  }
  if (question) return draft.write("", end);
  if (next.spelled({"の", "ので", "のに", "んで"}) &&
      draft.word.conjugation == Conjugation::copula) {
    return draft.write("な", end);
  }
  return draft.set_inflection({});
}

bool copula(const Sentence& sentence, Draft& draft, PlainStyle style) {
  const Predicate& predicate = sentence.predicates[draft.index];
  if (sentence.at(predicate.head).base == "っす") return false;
  const bool conversational =
      sentence.at(draft.begin - 1).spelled({"ん", "どう", "そう", "みたい", "もん"}) ||
      (predicate.particles_end > predicate.end &&
       !sentence.at(predicate.end).spelled({"が", "から", "ので", "し", "か"}));
  Draft wanted = draft;
  if (!conversational && draft.inflection.form != Form::te &&
      (style == PlainStyle::written ||
       (style == PlainStyle::fitting && reads_as_exposition(sentence)))) {
    wanted.word = {"である", Conjugation::written_copula};
  }
  wanted.inflection.polite = false;
  if (wanted.inflection == Inflection{})
    return present_copula(sentence, wanted, style) && draft.become(wanted);
  if (wanted.inflection.form != Form::volitional && follows_predicate(sentence, draft))
    return false;
  return draft.become(wanted);
}

}  // namespace

bool make_plain(const Sentence& sentence, Draft& draft, PlainStyle style) {
  const Predicate& predicate = sentence.predicates[draft.index];
  if (const japanese::Phrase* phrase = predicate.phrase) {
    return !phrase->counterpart.empty() && draft.write(std::string(phrase->counterpart), draft.end);
  }
  if (draft.is_copula()) return copula(sentence, draft, style);
  Draft wanted = draft;
  wanted.inflection.polite = false;
  if (draft.request) {
    if (style == PlainStyle::written && predicate.particles_end == predicate.end)
      wanted.tail = "ほしい";
    // Inside a sentence a bare て would join two clauses.
    else if (predicate.role != Role::main)
      wanted.tail = "くれ";
  } else if (draft.inflection.form == Form::imperative) {
    const bool gives = draft.word.lemma == "くださる" || draft.word.lemma == "下さる" ||
                       draft.word.lemma == "くれる";
    const bool after_object = sentence.at(draft.begin - 1).pos != Pos::verb &&
                              sentence.at(draft.begin - 1).detail != Detail::verbal &&
                              predicate.honorific.kind == Honorific::none;
    return gives && after_object && draft.write("くれ", draft.end);
  } else if (drops_question_particle(sentence, draft, style)) {
    ++wanted.end;
  }
  return draft.become(wanted);
}

}  // namespace teinei::rewriting
