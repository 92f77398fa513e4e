#include "japanese/analysis.h"

#include <algorithm>

#include "japanese/honorifics.h"
#include "japanese/lexicon.h"
#include "japanese/predicates.h"
#include "japanese/repairs.h"
#include "japanese/roles.h"
#include "japanese/segmenter.h"
#include "text/regions.h"
#include "text/unicode.h"

namespace teinei::japanese {
namespace {

const Predicate& chain_end(const Sentence& sentence, std::size_t index) {
  while (index + 1 < sentence.predicates.size() &&
         sentence.predicates[index].role == Role::continued) {
    ++index;
  }
  return sentence.predicates[index];
}

void add_sentence(const Sentence& sentence, Detection& detection) {
  SentenceDetection result{.span = sentence.span};
  for (std::size_t i = 0; i < sentence.predicates.size(); ++i) {
    const Predicate& predicate = sentence.predicates[i];
    if (const Honorific honorific = honorific_of(sentence, i); honorific != Honorific::none) {
      result.honorific = honorific;
      result.label = Label::formal;
      detection.evidence.push_back(
          {sentence.text.source_of(sentence.extent(predicate.honorific.begin, predicate.end)),
           Label::formal, to_string(honorific)});
    }
    if (const Ending ending = ending_of(sentence, i); ending != Ending::none) {
      const bool polite = ending == Ending::polite;
      const Label label = polite ? Label::polite : Label::informal;
      result.ending = ending;
      result.label = std::max(result.label, label);
      detection.evidence.push_back(
          {ending_span(sentence, i), label, polite ? "polite ending" : "plain ending"});
    }
  }
  if (sentence.aside && result.label == Label::neutral) return;
  detection.label = std::max(detection.label, result.label);
  detection.sentences.push_back(result);
}

}  // namespace

void analyse(std::string_view segment, const std::function<void(const Sentence&)>& visit) {
  const bool heading = text::is_heading(segment);
  split_sentences(segment, [&](Sentence& sentence) {
    sentence.tokens.clear();
    sentence.predicates.clear();
    // Every ending is written in hiragana.
    if (!heading && text::any_code_point(sentence.text.text(), text::is_hiragana)) {
      tokenize(sentence.text.text(), sentence.tokens);
      repair_tokens(sentence);
      find_predicates(sentence);
      assign_roles(sentence);
      mark_honorifics(sentence);
    }
    visit(sentence);
  });
}

bool is_in_reported_speech(const Sentence& sentence, std::size_t index) {
  // A plain form before と may be the writer's own report.
  const Predicate& last = chain_end(sentence, index);
  return last.role == Role::quoted && last.inflection.polite;
}

Ending ending_of(const Sentence& sentence, std::size_t index) {
  const Predicate& predicate = sentence.predicates[index];
  if (predicate.inflection.polite) {
    return is_in_reported_speech(sentence, index) ? Ending::none : Ending::polite;
  }
  if (predicate.phrase != nullptr && predicate.phrase->ending == Ending::none) return Ending::none;
  // Polite writers too put notes in the plain form: （省略できる）.
  if (sentence.aside && !sentence.terminated) return Ending::none;
  if (predicate.role == Role::main || predicate.role == Role::run_on) return Ending::plain;
  // A sentence that ends on a noun takes its ending from the clause before:
  // 〜であるが、詳細は不明。
  const bool decides = predicate.role == Role::clause && sentence.terminated &&
                       sentence.at(predicate.end).spelled({"が", "けど"}) &&
                       std::ranges::none_of(sentence.predicates, [](const Predicate& other) {
                         return other.role == Role::main || other.inflection.polite;
                       });
  return decides ? Ending::plain : Ending::none;
}

Span ending_span(const Sentence& sentence, std::size_t index) {
  const Predicate& predicate = sentence.predicates[index];
  int begin = sentence.predicates[chain_start(sentence, index)].head;
  const bool light_verb =
      sentence.at(begin).base == "する" && sentence.at(begin - 1).detail == Detail::verbal;
  if (light_verb || predicate.kind == Predicate::Kind::omitted_copula) --begin;
  const bool with_particles = !predicate.inflection.polite && predicate.role != Role::clause;
  return sentence.text.source_of(
      sentence.extent(begin, with_particles ? predicate.particles_end : predicate.end));
}

Honorific honorific_of(const Sentence& sentence, std::size_t index) {
  const Honorific kind = sentence.predicates[index].honorific.kind;
  return kind == Honorific::none || is_in_reported_speech(sentence, index) ? Honorific::none : kind;
}

Detection detect(std::string_view segment) {
  Detection detection;
  analyse(segment, [&](const Sentence& sentence) { add_sentence(sentence, detection); });
  const auto holds = [&](Label label) {
    return std::ranges::count(detection.evidence, label, &Evidence::label) > 0;
  };
  detection.mixed = holds(Label::informal) && holds(Label::polite);
  const auto start = [](const auto& item) { return item.span.begin; };
  if (!std::ranges::is_sorted(detection.evidence, {}, start)) {
    std::ranges::stable_sort(detection.evidence, {}, start);
  }
  std::ranges::sort(detection.sentences, {}, start);
  return detection;
}

}  // namespace teinei::japanese
