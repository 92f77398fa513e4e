#include "japanese/predicates.h"

#include "japanese/lexicon.h"

namespace teinei::japanese {
namespace {

using Kind = Predicate::Kind;

/// Reads the endings after one inflecting word.
class EndingReader {
 public:
  EndingReader(const Sentence& sentence, Kind kind, int head)
      : sentence_(sentence), predicate_{.kind = kind, .head = head, .end = head + 1} {}

  Predicate verb() {
    const Token& head = last();
    if (next().is_auxiliary("ます")) return masu();
    if (head.spelled({"ください", "下さい"})) {
      inflection().polite = true;
      return as(Form::imperative);
    }
    if (head.spelled({"なさい", "いらっしゃい", "おっしゃい"})) return as(Form::imperative);
    if (head.shape != Shape::dictionary && next().base == "ない" && next().pos == Pos::auxiliary) {
      return negative();
    }
    if (head.shape == Shape::irrealis && next().pos == Pos::auxiliary &&
        next().spelled({"ん", "ぬ", "へん", "ず", "ざる", "ね"})) {
      inflection().negative = true;
      return as(take().spelled({"ん", "ぬ", "へん"}) ? Form::finite : Form::other);
    }
    if (next().is_auxiliary("まい")) {
      take();
      inflection().negative = true;
      return as(Form::volitional);
    }
    return plain();
  }

  Predicate plain() {
    if (take_ta_form()) return predicate_;
    const Shape shape = last().shape;
    if (shape != Shape::dictionary && next().is_auxiliary("う")) {
      take();
      return as(Form::volitional);
    }
    if (shape == Shape::conditional && next().is_particle("ば")) {
      take();
      return as(Form::ba);
    }
    switch (shape) {
      case Shape::dictionary:
        return as(Form::finite);
      case Shape::volitional:
        return as(Form::volitional);
      case Shape::imperative:
        return as(Form::imperative);
      case Shape::stem:
        return as(Form::stem);
      case Shape::irrealis:
        return as(Form::irrealis);
      default:
        return as(Form::other);
    }
  }

  Predicate copula() {
    const Token& head = last();
    inflection().polite = head.base != "だ";
    if (head.spelled({"でしょ", "だろ", "でしょっ", "だろっ", "っしょ"})) {
      // Clipped, でしょ is casual speech.
      if (next().surface == "う") {
        take();
      } else {
        inflection().polite = false;
      }
      return as(Form::volitional);
    }
    if (head.surface == "で") return as(Form::te);
    if (head.surface == "なら") return as(Form::ba);
    return plain();
  }

 private:
  [[nodiscard]] const Token& last() const { return sentence_.at(predicate_.end - 1); }
  [[nodiscard]] const Token& next() const { return sentence_.at(predicate_.end); }
  const Token& take() { return sentence_.at(predicate_.end++); }
  Inflection& inflection() { return predicate_.inflection; }

  Predicate as(Form form) {
    inflection().form = form;
    return predicate_;
  }

  bool take_ta_form() {
    if (last().shape == Shape::dictionary) return false;
    const Token& token = next();
    if (token.is(Pos::auxiliary, Detail::past)) {
      take();
      inflection().past = token.spelled({"た", "だ"});
      if (token.spelled({"たら", "だら"})) inflection().form = Form::tara;
      if (token.spelled({"たろ", "だろ"})) inflection().form = Form::other;
      if (token.spelled({"たろ", "だろ"}) && next().surface == "う") take();
      return true;
    }
    if (token.pos != Pos::particle || last().shape == Shape::imperative) return false;
    if (token.spelled({"たり", "だり"})) {
      inflection().form = Form::tari;
    } else if (token.surface == "て" ||
               (token.surface == "で" && token.detail == Detail::conjunctive)) {
      inflection().form = Form::te;
    } else {
      return false;
    }
    take();
    return true;
  }

  Predicate masu() {
    inflection().polite = true;
    const Token& masu = take();
    if (masu.surface == "ませ" && next().spelled({"ん", "ぬ"})) {
      take();
      inflection().negative = true;
      if (next().surface == "でし") {
        take();
        if (!take_ta_form()) return as(Form::other);
      }
      return predicate_;
    }
    if (masu.surface == "ませ") return as(Form::imperative);
    return plain();
  }

  Predicate negative() {
    inflection().negative = true;
    const Token& nai = take();
    if (nai.surface == "ない" && next().surface == "で" &&
        !sentence_.at(predicate_.end + 1).spelled({"あろ"})) {
      take();
      return as(Form::te);
    }
    // The table's negative て form is ないで.
    const Predicate read = plain();
    return read.inflection.form == Form::te ? as(Form::other) : read;
  }

  const Sentence& sentence_;
  Predicate predicate_;
};

bool is_break(const Token& token) {
  return token.pos == Pos::edge || token.pos == Pos::symbol || token.pos == Pos::interjection;
}

bool is_knowing(std::string_view word) {
  return word.ends_with("存じ") || word.ends_with("存知") || word.ends_with("承知");
}

std::optional<Predicate> read_phrase(const Sentence& sentence, int head) {
  const std::size_t begin = sentence.extent(head, head + 1).begin;
  const std::string_view rest = sentence.text.text().substr(begin);
  for (const Phrase& phrase : phrases_starting_like(rest)) {
    if (!rest.starts_with(phrase.text)) continue;
    int end = head + 1;
    while (end < sentence.size() && sentence.extent(head, end).size() < phrase.text.size()) ++end;
    if (sentence.extent(head, end).size() != phrase.text.size()) continue;
    const Token& before = sentence.at(head - 1);
    const bool alone = phrase.where == Phrase::Where::alone;
    if ((alone || phrase.where == Phrase::Where::start) && !is_break(before) &&
        !(phrase.ending == Ending::plain && before.spelled({"て", "で", "に"}))) {
      continue;
    }
    const Token& after = sentence.at(end);
    if ((alone || phrase.where == Phrase::Where::end) && !is_break(after) &&
        !after.is(Pos::particle, Detail::sentence_final)) {
      continue;
    }
    return Predicate{.kind = Kind::phrase,
                     .head = head,
                     .end = end,
                     .inflection = {.polite = phrase.ending == Ending::polite},
                     .phrase = &phrase};
  }
  return std::nullopt;
}

std::optional<Predicate> read_predicate(const Sentence& sentence, int head) {
  if (auto phrase = read_phrase(sentence, head)) return phrase;
  const Token& token = sentence.at(head);
  if (token.pos == Pos::verb) return EndingReader(sentence, Kind::verb, head).verb();
  // の is the copula's form before a noun: ご存じの方, ご承知のとおり.
  if (token.is_particle("の") && is_knowing(sentence.at(head - 1).surface)) {
    return Predicate{
        .kind = Kind::copula, .head = head, .end = head + 1, .inflection = {Form::stem}};
  }
  if (token.pos != Pos::adjective && token.pos != Pos::auxiliary) return std::nullopt;
  if (token.conjugation == Conjugation::adjective) {
    return EndingReader(sentence, Kind::adjective, head).plain();
  }
  if (token.conjugation == Conjugation::copula && token.base != "どす") {
    return EndingReader(sentence, Kind::copula, head).copula();
  }
  // ます after a verb that the dictionary lacks: ググります.
  if (token.base == "ます" && !is_break(sentence.at(head - 1)) &&
      !sentence.at(head - 1).spelled({"じゃ", "は", "も", "の", "と", "が", "を"})) {
    return EndingReader(sentence, Kind::verb, head - 1).verb();
  }
  // た after a verb that the dictionary lacks.
  if (token.detail == Detail::past && sentence.at(head - 1).pos == Pos::noun) {
    return Predicate{
        .kind = Kind::verb, .head = head, .end = head + 1, .inflection = {Form::other}};
  }
  if (token.spelled({"じゃん", "やん", "べき", "べし", "じゃ"})) {
    return Predicate{
        .kind = Kind::copula, .head = head, .end = head + 1, .inflection = {Form::other}};
  }
  return std::nullopt;
}

}  // namespace

void find_predicates(Sentence& sentence) {
  for (int head = 0; head < sentence.size();) {
    auto predicate = read_predicate(sentence, head);
    head = predicate ? predicate->end : head + 1;
    if (predicate) sentence.predicates.push_back(std::move(*predicate));
  }
}

}  // namespace teinei::japanese
