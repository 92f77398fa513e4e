#include "japanese/roles.h"

#include <algorithm>

#include "japanese/lexicon.h"
#include "text/unicode.h"

namespace teinei::japanese {
namespace {

using Kind = Predicate::Kind;

bool is_function_word(const Token& token) {
  return token.pos == Pos::particle || token.pos == Pos::interjection ||
         token.pos == Pos::conjunction || token.pos == Pos::auxiliary ||
         token.is(Pos::noun, Detail::dependent) || token.is(Pos::noun, Detail::suffix);
}

/// By spelling, since MeCab's tags for these are unreliable.
bool is_emphatic(const Token& token) {
  return is_function_word(token) &&
         token.spelled({"よ",   "ね",   "な",   "わ",   "ぞ",   "ぜ",   "さ",   "ねえ",
                        "ねぇ", "ねー", "なあ", "なぁ", "なー", "よー", "よぉ", "わぁ",
                        "ヨ",   "ネ",   "ナ",   "ワ",   "かな", "かぁ", "かい", "かしら",
                        "っけ", "もん", "ねん", "わい", "よう", "さあ", "ぁ",   "ぇ"});
}

bool is_conjunctive(const Token& token) {
  return is_function_word(token) && token.spelled({"が", "けど", "けれど", "けれども", "けども",
                                                   "から", "ので", "んで", "し", "のに"});
}

int skip_particles(const Sentence& sentence, int at) {
  for (;; ++at) {
    const Token& token = sentence.at(at);
    const Token& before = sentence.at(at - 1);
    const bool closing =
        is_function_word(token) &&
        token.spelled({"か", "の", "かも", "って", "ってば", "とも", "や", "い", "け"});
    const bool after_copula = before.conjugation == Conjugation::copula || before.base == "ます";
    // だろうに, 行きたいわけ, 読んでるとこ.
    if (sentence.terminated && at + 2 == sentence.size() &&
        ((token.surface == "に" && before.surface == "う") || token.spelled({"とこ", "わけ"}))) {
      continue;
    }
    if (!(is_emphatic(token) && token.surface != "よう") && !is_conjunctive(token) && !closing &&
        !(token.surface == "も" && before.surface == "か") &&
        !(token.surface == "もの" && after_copula)) {
      return at;
    }
  }
}

bool is_last(const Sentence& sentence, int at) { return at == sentence.size() - 1; }

bool is_continued(const Sentence& sentence, const Predicate& predicate) {
  const Token& next = sentence.at(predicate.end);
  const auto is_helper = [](const Token& token) {
    return (token.pos == Pos::verb || token.pos == Pos::adjective) && token.detail != Detail::none;
  };
  switch (predicate.inflection.form) {
    case Form::te:
      return is_helper(next) || next.conjugation == Conjugation::aru ||
             next.spelled({"ください", "下さい"}) || next.base == "ない" || next.base == "ござる";
    case Form::stem:
    case Form::irrealis:
      if (predicate.kind == Kind::adjective && next.pos == Pos::verb &&
          next.detail == Detail::none) {
        return next.base == "なる" || next.base == "ある" || next.base == "ござる";
      }
      return next.pos == Pos::verb || next.pos == Pos::auxiliary || is_helper(next);
    case Form::finite:
      return next.pos == Pos::auxiliary && !is_emphatic(next) && next.surface != "なら" &&
             next.surface != "い";
    default:
      return false;
  }
}

/// Whether a form can end a sentence. Nouns such as 電池切れ are often misread as imperatives.
bool can_end(const Sentence& sentence, const Predicate& predicate) {
  const Token& before = sentence.at(predicate.head - 1);
  const bool has_particles = predicate.particles_end > predicate.end;
  const bool closed = sentence.terminated || has_particles;
  if (predicate.inflection.polite) return true;
  switch (predicate.inflection.form) {
    case Form::finite:
    case Form::volitional:
      return true;
    case Form::te:
      return predicate.kind == Kind::verb || (closed && predicate.kind == Kind::adjective);
    case Form::imperative:
      return sentence.at(predicate.head).spelled({"なさい", "しろ", "せよ", "くれ"}) ||
             before.surface == "を" ||
             (closed && (before.pos != Pos::noun || before.detail == Detail::adverbial) &&
              before.pos != Pos::prefix && before.surface != "の");
    case Form::stem:
    case Form::irrealis:
      // 切れ is the stem of 切れる too, and 行こ and 食べな are spoken forms.
      return predicate.kind == Kind::verb && closed &&
             (has_particles || before.pos == Pos::adverb ||
              before.is(Pos::particle, Detail::case_marker) || before.spelled({"て", "で"}));
    case Form::tara:
    case Form::ba:
      return sentence.question || predicate.inflection.negative || has_particles;
    case Form::other:
      return sentence.at(predicate.end - 1).surface != "ず" &&
             (closed || predicate.kind == Kind::copula || predicate.inflection.negative);
    default:
      return false;
  }
}

bool is_quoted(const Sentence& sentence, const Predicate& predicate) {
  static const WordList reporting("reporting");
  int at = predicate.particles_end;
  if (at > predicate.end && sentence.at(at - 1).surface == "って") return true;
  const bool after_mark = sentence.at(at).pos == Pos::symbol;
  if (after_mark) ++at;
  const Token& next = sentence.at(at);
  if (next.pos != Pos::particle && next.pos != Pos::interjection) return false;
  if (next.spelled({"など", "なんて", "とか", "って", "っていう", "という", "といった"}))
    return true;
  if (next.surface != "と") return false;
  if (sentence.at(at + 1).surface == "幸い" || sentence.at(at + 1).surface == "幸甚" ||
      std::ranges::count(std::array{"助かる", "ありがたい", "有難い", "うれしい", "嬉しい"},
                         sentence.at(at + 1).base) > 0)
    return false;
  // Else と may be the conditional: 押しますと、開きます.
  return after_mark || at > predicate.end || predicate.inflection != Inflection{.polite = true} ||
         sentence.at(at + 1).surface == "の" || reporting.has(sentence.at(at + 1).base) ||
         (next.detail == Detail::quotative && sentence.at(at + 1).pos != Pos::symbol);
}

Role role_of(const Sentence& sentence, const Predicate& predicate) {
  if (is_continued(sentence, predicate)) return Role::continued;
  const Token& next = sentence.at(predicate.particles_end);
  const bool has_particles = predicate.particles_end > predicate.end;
  const Inflection& inflection = predicate.inflection;
  if (is_last(sentence, predicate.particles_end) && next.surface != "、") {
    return can_end(sentence, predicate) ? Role::main : Role::modifier;
  }
  if (is_quoted(sentence, predicate)) return Role::quoted;
  if (inflection.form != Form::finite && inflection.form != Form::volitional &&
      !inflection.polite && !(has_particles && is_emphatic(sentence.at(predicate.end)))) {
    return Role::modifier;
  }
  if (is_conjunctive(sentence.at(predicate.end))) {
    // からだ and からといって give a reason inside the clause.
    return next.pos == Pos::auxiliary || next.pos == Pos::particle ? Role::modifier : Role::clause;
  }
  if (next.pos != Pos::symbol && !next.after_space) return Role::modifier;
  if (inflection.polite) return Role::run_on;
  // Transcripts run sentences together: できない、私は見ない.
  const Token& resumes = sentence.at(predicate.particles_end + 1);
  if (!has_particles && next.surface == "、" && inflection.form == Form::finite &&
      (resumes.spelled({"しかし", "でも", "だから", "ほら"}) ||
       (resumes.detail == Detail::pronoun &&
        sentence.at(predicate.particles_end + 2).surface == "は"))) {
    return Role::run_on;
  }
  // 行くか、残るかを決める and 昨日買った、赤い本 go on; a copula or an emphatic particle ends a
  // thought.
  const bool ends_thought = has_particles
                                ? is_emphatic(sentence.at(predicate.particles_end - 1))
                                : predicate.kind == Kind::copula || predicate.kind == Kind::phrase;
  return ends_thought && next.pos == Pos::symbol ? Role::run_on : Role::modifier;
}

/// Spoken endings that trail off after the predicate: 行かないと, 行かなくちゃ, 食べてごらん.
void read_trailing_off(Sentence& sentence) {
  if (sentence.predicates.empty()) return;
  Predicate& last = sentence.predicates.back();
  const Token& next = sentence.at(last.end);
  const int end = skip_particles(sentence, last.end + 1);
  if (last.role == Role::main || !is_last(sentence, end) || sentence.at(end).surface == "、")
    return;
  const bool must = (last.inflection.negative && next.spelled({"と", "ちゃ", "は"}));
  const bool request = last.inflection.form == Form::te &&
                       next.spelled({"ごらん", "ちょうだい", "おいで", "頂戴", "ご覧"});
  if (must || request) {
    last.role = Role::main;
    last.particles_end = end;
  }
}

/// Speech puts a name or a topic after its predicate: 気をつけて、トム。
void read_afterthought(Sentence& sentence) {
  constexpr int kLongest = 4;
  if (sentence.predicates.empty() || !sentence.terminated) return;
  Predicate& last = sentence.predicates.back();
  const Token& closing = sentence.at(sentence.size() - 2);
  const bool calls = closing.detail == Detail::person || closing.detail == Detail::pronoun ||
                     closing.detail == Detail::proper ||
                     closing.spelled({"さん", "君", "ちゃん", "は"}) ||
                     (sentence.question && closing.detail == Detail::adverbial);
  if (last.role == Role::modifier && sentence.at(last.particles_end).surface == "、" && calls &&
      sentence.size() - last.particles_end <= kLongest + 1 && last.inflection.form != Form::stem &&
      (last.inflection.form != Form::finite || last.particles_end > last.end) &&
      can_end(sentence, last)) {
    last.role = Role::run_on;
  }
}

/// Both halves of 行くか、それとも残るか are questions.
void read_alternatives(Sentence& sentence) {
  for (Predicate& predicate : sentence.predicates) {
    const int next =
        predicate.particles_end + (sentence.at(predicate.particles_end).surface == "、" ? 1 : 0);
    if (predicate.role == Role::modifier && sentence.at(predicate.end).surface == "か" &&
        sentence.at(next).surface == "それとも" &&
        sentence.at(sentence.predicates.back().end).surface == "か" &&
        sentence.predicates.back().role == Role::main) {
      predicate.role = Role::run_on;
    }
  }
}

void add_omitted_copula(Sentence& sentence) {
  const int closer = sentence.size() - 1;
  const int from = sentence.predicates.empty() ? 0 : sentence.predicates.back().end;
  if (sentence.at(closer).surface == "、" ||
      (from > 0 && sentence.predicates.back().role == Role::main)) {
    return;
  }
  int end = closer;
  while (end > from &&
         (is_emphatic(sentence.at(end - 1)) || sentence.at(end - 1).is_particle("か") ||
          sentence.at(end - 1).is_particle("かも"))) {
    if (sentence.at(end - 1).pos == Pos::noun) break;
    --end;
  }
  const Token& noun = sentence.at(end - 1);
  const bool has_particles = end < closer;
  if (end == from || (noun.pos != Pos::noun && noun.pos != Pos::adverb &&
                      !(has_particles && noun.pos == Pos::particle))) {
    return;
  }
  // The word comes as an afterthought in 何これ？ and どこ行くの、今日？
  const bool afterthought =
      (sentence.at(end - 2).spelled({"何", "なに", "誰"}) && noun.detail == Detail::pronoun) ||
      (from > 0 && noun.detail == Detail::adverbial &&
       sentence.predicates.back().role == Role::run_on &&
       sentence.predicates.back().particles_end == end - 2 &&
       sentence.at(end - 3).spelled({"の", "か"}));
  if (noun.surface == "どうぞ" || afterthought ||
      (noun.surface == "に" && sentence.at(end - 2).surface == "ず"))
    return;
  const bool has_subject = std::ranges::any_of(sentence.tokens, [](const Token& token) {
    return token.pos == Pos::particle && token.spelled({"は", "が", "も", "って"});
  });
  const bool descriptive =
      noun.detail == Detail::adjectival || noun.spelled({"みたい", "そう", "はず"});
  const bool asks = sentence.question || noun.spelled({"いかが", "如何"});
  // 何か and いつか are words, and Xとは何か is a title.
  const bool spoken =
      has_particles && (sentence.terminated || !sentence.at(closer - 1).is_particle("か"));
  if (spoken || asks || (descriptive && has_subject && sentence.terminated)) {
    sentence.predicates.push_back({.kind = Kind::omitted_copula,
                                   .head = end,
                                   .end = end,
                                   .particles_end = closer,
                                   .role = Role::main});
  }
}

}  // namespace

void assign_roles(Sentence& sentence) {
  for (Predicate& predicate : sentence.predicates) {
    predicate.particles_end = skip_particles(sentence, predicate.end);
    predicate.role = role_of(sentence, predicate);
    // The な of 好きなの？ is the sentence's copula.
    if (sentence.at(predicate.head).surface == "な" && is_last(sentence, predicate.particles_end) &&
        predicate.particles_end > predicate.end &&
        sentence.at(predicate.particles_end).surface != "、") {
      predicate.role = Role::main;
    }
    if (predicate.role == Role::continued) predicate.particles_end = predicate.end;
  }
  read_trailing_off(sentence);
  read_afterthought(sentence);
  add_omitted_copula(sentence);
  read_alternatives(sentence);
}

std::size_t chain_start(const Sentence& sentence, std::size_t index) {
  const auto& predicates = sentence.predicates;
  while (index > 0 && predicates[index - 1].role == Role::continued &&
         predicates[index - 1].end == predicates[index].head) {
    --index;
  }
  return index;
}

}  // namespace teinei::japanese
