#include <algorithm>
#include <unordered_map>

#include "japanese/lexicon.h"
#include "rewrite/endings.h"
#include "text/data_table.h"

namespace teinei::rewriting {
namespace {

using Kind = Predicate::Kind;

/// A row of data/ja/particles.tsv.
struct Particles {
  std::string after_polite;
  /// If set, the predicate stays plain and this carries the politeness.
  std::string after_plain;
};

std::optional<Particles> polite_particles(const Sentence& sentence, int begin,
                                          const Predicate& predicate) {
  static const auto table = [] {
    std::unordered_map<std::string_view, Particles> read{{"", {}}};
    for (const text::Row& row : text::read_table("ja/particles.tsv", 3)) {
      read[row[0]] = {std::string(row[1]), std::string(row[2])};
    }
    return read;
  }();
  const int end = std::max(begin, predicate.particles_end);
  std::string conjunction;
  if (begin < end && sentence.at(begin).spelled(
                         {"が", "けど", "けれど", "けれども", "けども", "から", "ので", "し"})) {
    conjunction = sentence.at(begin++).surface;
  }
  const auto found = table.find(sentence.spelling(begin, end));
  if (found == table.end()) return std::nullopt;
  Particles particles = found->second;
  if (!conjunction.empty() && (!particles.after_plain.empty() || particles.after_polite == "か")) {
    return std::nullopt;
  }
  particles.after_polite.insert(0, conjunction);
  if (asks(sentence, predicate)) {
    if (particles.after_plain.ends_with("です")) particles.after_plain += "か";
    if (particles.after_polite.empty()) particles.after_polite = "か";
  }
  return particles;
}

/// What speech leaves unsaid: 行かないと(いけません), 行ったら(どうですか).
std::optional<std::string> unsaid_ending(const Sentence& sentence, const Draft& draft) {
  const Predicate& predicate = sentence.predicates[draft.index];
  const std::string_view said = sentence.spelling(predicate.head, predicate.particles_end);
  if (draft.inflection.negative) {
    if (said.ends_with("なければ") || said.ends_with("なくては")) return "なりません";
    for (const std::string_view must : {"ないと", "なくちゃ", "なくっちゃ", "なきゃ"}) {
      if (said.ends_with(must)) return "いけません";
    }
  } else if (sentence.question && draft.is_verb() && draft.inflection.form == Form::tara &&
             predicate.end == predicate.particles_end) {
    return "どうですか";
  }
  return std::nullopt;
}

bool is_fixed_adjective(const Sentence& sentence, const Predicate& predicate) {
  static const japanese::WordList before_fixed_nai("before_fixed_nai");
  const int stem = predicate.kind == Kind::verb ? predicate.head : predicate.head - 1;
  return before_fixed_nai.has(sentence.at(stem).surface);
}

bool polite_adjective(const Sentence& sentence, Draft& draft) {
  const Predicate& predicate = sentence.predicates[draft.index];
  const Token& before = sentence.at(draft.begin - 1);
  const bool absent = (draft.word.lemma == "ない" || draft.word.lemma == "無い") &&
                      !is_fixed_adjective(sentence, predicate);
  // In written style, 参照されたい asks.
  static const japanese::WordList asked_in_writing("asked_in_writing");
  if (draft.word.lemma == "たい" && draft.inflection == Inflection{} && before.surface == "れ" &&
      asked_in_writing.has(sentence.at(draft.begin - 3).surface)) {
    draft.begin -= 2;
    draft.literal = "してください";
    return true;
  }
  if (draft.inflection.form == Form::volitional) {
    draft.inflection = {};
    draft.tail.insert(0, "でしょう");
    return true;
  }
  draft.inflection.polite = true;
  // ない that MeCab parted from its verb is no form of ある.
  if (absent && before.pos != Pos::verb && !before.spelled({"て", "ら", "わ", "か"})) {
    draft.word = {before.surface == "で" ? "はある" : "ある", Conjugation::aru};
    draft.inflection.negative = true;
  }
  return true;
}

bool polite_copula(const Sentence& sentence, Draft& draft) {
  const Predicate& predicate = sentence.predicates[draft.index];
  const Token& head = sentence.at(predicate.head);
  if (head.surface == "な") draft.inflection.form = Form::finite;
  if (predicate.kind == Kind::copula && draft.inflection.form == Form::other) {
    if (head.surface == "べき") draft.literal = "べきです";
    if (head.surface == "じゃん") draft.literal = "じゃないですか";
    if (head.surface == "じゃん") draft.tail.clear();
    return draft.literal.has_value();
  }
  draft.inflection.polite = true;
  draft.inflection.past = draft.inflection.past || draft.tail == "っけ";
  return draft.inflection.form == Form::finite || draft.inflection.form == Form::volitional;
}

bool polite_verb(const Sentence& sentence, Draft& draft) {
  const Predicate& predicate = sentence.predicates[draft.index];
  Inflection& inflection = draft.inflection;
  if (draft.request) return inflection.polite = true;
  if (inflection.form == Form::imperative && draft.word.conjugation == Conjugation::kureru) {
    draft.literal = "ください";
    return true;
  }
  if (inflection.form == Form::volitional &&
      (inflection.negative || is_involuntary(draft.word.lemma))) {
    // あろう and あるまい conjecture. Of an act, まい is a resolve that has no polite form.
    if (!is_involuntary(draft.word.lemma)) return false;
    inflection.form = Form::finite;
    draft.tail.insert(0, "でしょう");
    return true;
  }
  if (inflection.negative && inflection.form == Form::finite &&
      is_fixed_adjective(sentence, predicate)) {
    draft.tail.insert(0, "です");
    return true;
  }
  if (draft.tail == "っけ" && !inflection.past && draft.word.conjugation != Conjugation::aru) {
    draft.tail = "んでしたっけ";
    return inflection.form == Form::finite;
  }
  inflection.polite = true;
  // Polite speech restores the い of ている.
  if (draft.word.lemma == "てる" || draft.word.lemma == "でる") {
    if (sentence.at(draft.begin - 1).pos == Pos::verb) draft.word.lemma.insert(3, "い");
  }
  if (draft.tail == "っけ") inflection.past = true;
  return inflection.form == Form::finite || inflection.form == Form::volitional;
}

/// Keeps the sentence's own spelling where the table would write another, or none.
void keep_spelling(const Sentence& sentence, Draft& draft) {
  const std::string_view spelling =
      sentence.spelling(draft.begin, sentence.predicates[draft.index].end);
  if (!draft.changed && inflect(draft.word, draft.inflection) != spelling) draft.literal = spelling;
}

/// Leaves the predicate plain before のです, でしょうか or かもしれません.
bool append_polite_words(const Sentence& sentence, Draft& draft, const std::string& words) {
  const Predicate& predicate = sentence.predicates[draft.index];
  const bool adnominal =
      sentence.at(predicate.head).surface == "な" && predicate.kind == Kind::copula;
  keep_spelling(sentence, draft);
  draft.tail = words;
  const bool finite = draft.inflection.form == Form::finite &&
                      (predicate.kind != Kind::copula || draft.inflection.past);
  return adnominal || finite;
}

}  // namespace

bool make_polite(const Sentence& sentence, Draft& draft) {
  const Predicate& predicate = sentence.predicates[draft.index];
  if (const japanese::Phrase* phrase = predicate.phrase) {
    const std::string_view particles = sentence.spelling(predicate.end, predicate.particles_end);
    return !phrase->counterpart.empty() &&
           (particles.empty() || particles == "ね" || particles == "な" || particles == "よ") &&
           draft.write(std::string(phrase->counterpart), predicate.particles_end);
  }
  Draft wanted = draft;
  wanted.end = std::max(draft.end, predicate.particles_end);
  if (const auto unsaid = unsaid_ending(sentence, draft)) {
    keep_spelling(sentence, wanted);
    wanted.tail = std::string(sentence.spelling(predicate.end, wanted.end)) + *unsaid;
    return draft.become(wanted);
  }
  const auto particles = polite_particles(sentence, draft.end, predicate);
  if (!particles || (particles->after_polite.starts_with("って") && !draft.is_copula()))
    return false;
  if (!particles->after_plain.empty()) {
    return append_polite_words(sentence, wanted, particles->after_plain) && draft.become(wanted);
  }
  wanted.tail = particles->after_polite;
  // でしょう？ asks by itself.
  if (draft.inflection.form == Form::volitional && draft.is_copula() && draft.end == wanted.end)
    wanted.tail.clear();
  const bool known = draft.is_adjective() ? polite_adjective(sentence, wanted)
                     : draft.is_copula()  ? polite_copula(sentence, wanted)
                                          : polite_verb(sentence, wanted);
  return known && draft.become(wanted);
}

bool is_polite_in_polite_text(const Sentence& sentence, std::size_t index, bool formal) {
  const Predicate& predicate = sentence.predicates[index];
  if (predicate.role != Role::clause || predicate.particles_end != predicate.end + 1) return false;
  const Token& conjunction = sentence.at(predicate.end);
  const Token& next = sentence.at(predicate.particles_end);
  const bool contrasts = conjunction.spelled({"が", "けど", "けれど", "けれども", "けども"});
  const bool comma = next.pos == Pos::symbol;
  if (!contrasts && !(formal && comma && conjunction.spelled({"から", "ので", "し"}))) return false;
  // 雨だろうが concedes, and 負けるが勝ち has a subject.
  const Token& before = sentence.at(predicate.head - 1);
  if (predicate.inflection.form == Form::volitional &&
      (predicate.kind != Kind::copula || !comma || before.pos == Pos::noun)) {
    return false;
  }
  // A noun in kana is easily read as a verb: からすが.
  if (!comma && predicate.kind == Kind::verb && predicate.inflection == Inflection{} &&
      (before.pos == Pos::edge || before.pos == Pos::adnominal || before.pos == Pos::adjective ||
       before.spelled({"の", "な", "、"}))) {
    return false;
  }
  if (next.spelled({"ゆえ", "故", "ため", "ごとく", "如く", "ごとし", "如し", "よい", "いい",
                    "良い", "最後", "勝ち", "早い", "まま"})) {
    return false;
  }
  // The clause may lie inside a modifier or a quotation: 小さいが丈夫な箱, 高いが良いと言った.
  for (std::size_t later = index + 1; later < sentence.predicates.size(); ++later) {
    const Predicate& other = sentence.predicates[later];
    if (other.role == Role::continued) continue;
    if (other.role == Role::main || other.role == Role::clause) return true;
    const bool encloses = other.role == Role::quoted || other.inflection.form == Form::finite ||
                          sentence.at(other.head).surface == "な";
    const bool explains = sentence.at(other.end).spelled({"の", "ん"});
    if (encloses && !explains) return comma && other.head > predicate.particles_end + 2;
  }
  return comma;
}

}  // namespace teinei::rewriting
