#include "corpus/actor.h"

#include <algorithm>
#include <string>
#include <vector>

#include "text/sentences.h"
#include "text/spaced_list.h"
#include "text/words.h"

namespace teinei::corpus {
namespace {

using text::among;

constexpr std::string_view kOpeners =
    " well oh yes yeah no ok okay so and but now then sorry actually today tomorrow yesterday , ";
constexpr std::string_view kQuestionWords = " what when where which who why how ";
constexpr std::string_view kAuxiliaries =
    " do did are were have had will would can could may shall should am was don' didn' aren' "
    "haven' won' wouldn' can' couldn' ";
// After these, the Japanese verb is that of the next clause, or has a thing for its subject.
constexpr std::string_view kNotActions =
    " think thought guess hope wish wonder believe suppose feel felt hear heard need want like "
    "love mean bet doubt sure afraid glad that if let make made ";

}  // namespace

Actor english_actor(std::string_view sentence) {
  if (text::split_sentences(sentence, "en").size() != 1) return Actor::unknown;
  std::vector<std::string> words;
  text::WordReader reader(sentence, {0, sentence.size()});
  for (text::Word word; reader.next(word);) {
    std::string folded(word.kind == text::Word::Kind::mark ? word.span.of(sentence) : word.folded);
    if (folded != "t" && (!words.empty() || !among(folded, kOpeners)))
      words.push_back(std::move(folded));
  }
  auto subject = words.begin();
  const bool asks = !words.empty() && words.back() == "?";
  if (asks && among(*subject, kQuestionWords)) {
    subject = std::find_if(subject, words.end(),
                           [](const std::string& word) { return among(word, kAuxiliaries); });
  }
  if (asks && subject != words.end() && among(*subject, kAuxiliaries)) ++subject;
  if (subject == words.end()) return Actor::unknown;
  const bool forbids =
      !asks && (*subject == "don'" ||
                (*subject == "do" && subject + 1 != words.end() && subject[1] == "not"));
  if (forbids || among(*subject, " you you' please ")) return Actor::addressee;
  const bool acts = sentence.find(" let you ") != std::string_view::npos ||
                    std::none_of(subject, words.end(),
                                 [](const std::string& word) { return among(word, kNotActions); });
  // "Shall we" and "let's" take in the addressee.
  return acts && among(*subject, asks ? " i " : " i i' we we' ") ? Actor::speaker : Actor::unknown;
}

}  // namespace teinei::corpus
