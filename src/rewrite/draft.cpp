#include "rewrite/draft.h"

#include <algorithm>

#include "japanese/lexicon.h"
#include "text/unicode.h"

namespace teinei::rewriting {
namespace {

using Kind = Predicate::Kind;

bool has_subject_marker(const Sentence& sentence, int head) {
  for (int at = head - 1; at >= 0 && sentence.at(at).pos != Pos::verb; --at) {
    if (sentence.at(at).is_particle("が")) return true;
  }
  return false;
}

/// A reading that does not give back the sentence's own spelling is not trusted.
bool is_faithful(const Sentence& sentence, const Predicate& predicate, const Word& word) {
  const Inflection& inflection = predicate.inflection;
  // These have several spellings: 知らん, せよ, 行こ, 行くまい.
  if (inflection.form == Form::imperative || inflection.form == Form::volitional) return true;
  if (!inflection.polite && inflection.negative &&
      sentence.at(predicate.end - 1).spelled({"ん", "ぬ"})) {
    return true;
  }
  if (inflection.form == Form::stem || word.conjugation == Conjugation::copula) return true;
  return inflect(word, inflection) == sentence.spelling(predicate.head, predicate.end);
}

Draft draft_of(const Sentence& sentence, std::size_t index) {
  const Predicate& predicate = sentence.predicates[index];
  Draft draft{.index = index,
              .begin = predicate.head,
              .end = predicate.end,
              .inflection = predicate.inflection,
              .honorific = &predicate.honorific};
  if (predicate.kind == Kind::copula || predicate.kind == Kind::omitted_copula) {
    draft.word = {"だ", Conjugation::copula};
  } else if (predicate.kind != Kind::phrase) {
    draft.word = sentence.at(predicate.head).word();
    if (!is_faithful(sentence, predicate, draft.word)) draft.word.conjugation = Conjugation::none;
  }
  return draft;
}

/// The verb before ください, くれ or なさい takes over the whole request.
bool join_request(const Sentence& sentence, const Draft& draft, Draft& verb) {
  const Token& head = sentence.at(draft.begin);
  if (draft.inflection.form != Form::imperative || verb.end != draft.begin || !verb.is_verb() ||
      verb.inflection.polite) {
    return false;
  }
  const bool after_te =
      verb.inflection.form == Form::te && head.spelled({"ください", "下さい", "くれ"});
  const bool after_stem = verb.inflection.form == Form::stem &&
                          head.spelled({"なさい", "たまえ", "給え"}) &&
                          !sentence.at(verb.begin - 1).spelled({"お", "御"});
  if (!after_te && !after_stem) return false;
  verb.index = draft.index;
  verb.end = draft.end;
  verb.inflection = {
      .form = Form::te, .negative = verb.inflection.negative, .polite = draft.inflection.polite};
  verb.request = true;
  return true;
}

/// In お読みになられる the れる doubles an honorific, and goes with it.
bool join_doubled_honorific(const Sentence& sentence, const Draft& draft, Draft& verb) {
  if (draft.word.lemma != "れる" || verb.end != draft.begin ||
      verb.honorific->kind != Honorific::respectful || draft.honorific->kind != Honorific::none) {
    return false;
  }
  verb.word = {std::string(sentence.spelling(verb.begin, verb.end)) + "れる",
               draft.word.conjugation};
  verb.index = draft.index;
  verb.end = draft.end;
  verb.inflection = draft.inflection;
  return true;
}

/// A plain sentence may ask with one word: 待て, 待って, 行くな, 食べな.
void read_bare_request(const Sentence& sentence, Draft& draft) {
  const Predicate& predicate = sentence.predicates[draft.index];
  if (!draft.is_verb() || draft.inflection.polite || draft.word.conjugation == Conjugation::aru ||
      draft.word.conjugation == Conjugation::nasaru ||
      draft.word.conjugation == Conjugation::kureru ||
      (predicate.role != Role::main && predicate.role != Role::run_on) || sentence.question) {
    return;
  }
  const Token& next = sentence.at(draft.end);
  const bool at_will =
      !is_involuntary(draft.word.lemma) && !has_subject_marker(sentence, draft.begin);
  const bool na =
      at_will && next.surface == "な" && !sentence.at(draft.end + 1).spelled({"あ", "ぁ"});
  const Form form = draft.inflection.form;
  if (na && draft.inflection == Inflection{} && draft.word.lemma != "てる" &&
      draft.word.lemma != "でる") {
    draft.inflection.negative = true;
    ++draft.end;
  } else if (na && form == Form::stem) {
    ++draft.end;
  } else if (next.spelled({"ちょうだい", "頂戴"}) && form == Form::te) {
    ++draft.end;
  } else if (next.spelled({"ごらん", "ご覧"}) && form == Form::te && !draft.inflection.negative) {
    draft.word = {std::string(sentence.spelling(draft.begin, draft.end)) + "みる",
                  Conjugation::ichidan};
    ++draft.end;
  } else if (form == Form::te) {
    // Else it trails off with a reason: 電車が遅れて。
    const bool closed =
        sentence.terminated || predicate.particles_end > predicate.end || sentence.size() <= 6;
    const bool afterthought =
        std::any_of(sentence.predicates.begin(),
                    sentence.predicates.begin() + static_cast<std::ptrdiff_t>(draft.index),
                    [](const Predicate& earlier) {
                      return earlier.role == Role::run_on && earlier.kind == Kind::copula;
                    });
    if (afterthought || !closed || !(at_will || draft.inflection.negative) || next.pos == Pos::noun)
      return;
  } else if (form != Form::imperative && !(form == Form::stem && next.surface == "よ")) {
    return;
  }
  draft.inflection.form = Form::te;
  draft.request = true;
}

/// で and ある make one copula.
void join_written_copula(const Sentence& sentence, Draft& draft) {
  const Token& de = sentence.at(draft.begin - 1);
  const Pos before = sentence.at(draft.begin - 2).pos;
  if (draft.word.lemma != "ある" || draft.inflection.polite || de.surface != "で" ||
      before == Pos::verb || de.detail == Detail::conjunctive ||
      sentence.predicates[draft.index].role == Role::continued) {
    return;
  }
  --draft.begin;
  draft.word = {"である", Conjugation::written_copula};
}

}  // namespace

std::optional<std::string> Draft::spell() const {
  if (literal) return lead + *literal + tail;
  if (!request) {
    const auto spelled = inflect(word, inflection);
    return spelled ? std::optional(lead + *spelled + tail) : std::nullopt;
  }
  auto te = inflect(word, {.form = Form::te, .negative = inflection.negative});
  if (!te || !inflection.polite) return te ? std::optional(*te + tail) : std::nullopt;
  // お待ちになってください is usually said shorter.
  constexpr std::string_view kRespectful = "になって";
  if ((te->starts_with("お") || te->starts_with("ご")) && te->ends_with(kRespectful)) {
    te->resize(te->size() - kRespectful.size());
  }
  return *te + "ください" + tail;
}

bool Draft::become(Draft wanted) {
  if (!wanted.spell()) return false;
  *this = std::move(wanted);
  changed = true;
  return true;
}

bool Draft::set_word(int from, Word replacement) {
  Draft wanted = *this;
  wanted.begin = from;
  wanted.word = std::move(replacement);
  return become(std::move(wanted));
}

bool Draft::set_inflection(Inflection replacement) {
  Draft wanted = *this;
  wanted.inflection = replacement;
  return become(std::move(wanted));
}

bool Draft::write(std::string text, int until) {
  literal = std::move(text);
  end = until;
  changed = true;
  return true;
}

void draft_sentence(const Sentence& sentence, Drafts& drafts) {
  drafts.clear();
  for (std::size_t i = 0; i < sentence.predicates.size(); ++i) {
    Draft draft = draft_of(sentence, i);
    const bool prefixed = sentence.predicates[i].honorific.pattern == japanese::Pattern::prefixed;
    if (!drafts.empty() && !prefixed && join_request(sentence, draft, drafts.back())) continue;
    if (!drafts.empty() && join_doubled_honorific(sentence, draft, drafts.back())) continue;
    read_bare_request(sentence, draft);
    join_written_copula(sentence, draft);
    if (!drafts.empty() && drafts.back().begin == draft.begin) drafts.pop_back();
    drafts.push_back(std::move(draft));
  }
}

bool is_involuntary(std::string_view verb) {
  static const japanese::WordList involuntary("involuntary");
  return involuntary.has(verb);
}

bool asks(const Sentence& sentence, const Predicate& predicate) {
  static const japanese::WordList interrogatives("interrogatives");
  if (predicate.role == Role::main && sentence.question) return true;
  const Token& next = sentence.at(predicate.end);
  if (next.spelled({"か", "かい", "い"}) || sentence.at(predicate.end - 1).surface == "いかが")
    return true;
  if (next.surface == "の" && sentence.at(predicate.end + 1).spelled({"か", "かい"})) return true;
  if (next.surface != "の" || predicate.particles_end != predicate.end + 1) return false;
  for (int at = 0; at < predicate.head; ++at) {
    if (interrogatives.has(sentence.at(at).surface) &&
        !sentence.at(at + 1).spelled({"か", "も", "でも"})) {
      return true;
    }
  }
  return false;
}

}  // namespace teinei::rewriting
