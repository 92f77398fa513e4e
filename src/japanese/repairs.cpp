#include "japanese/repairs.h"

#include "japanese/homographs.h"
#include "text/unicode.h"

namespace teinei::japanese {
namespace {

constexpr std::size_t kKana = 3;

Token make(std::string_view surface, Pos pos, Detail detail = Detail::none) {
  return {.surface = surface, .base = surface, .pos = pos, .detail = detail};
}

Token inflecting(std::string_view surface, std::string_view base, Pos pos, Conjugation conjugation,
                 Shape shape = Shape::dictionary) {
  return {.surface = surface, .base = base, .pos = pos, .conjugation = conjugation, .shape = shape};
}

void replace(Sentence& sentence, int begin, int end, std::initializer_list<Token> tokens) {
  const bool after_space = sentence.at(begin).after_space;
  const auto first = sentence.tokens.begin() + begin;
  sentence.tokens.insert(sentence.tokens.erase(first, first + (end - begin)), tokens)->after_space =
      after_space;
}

/// Dictionary entries that hold a copula: そうですね, 何だ, and a conjunction inside a clause.
void split_hidden_copula(Sentence& sentence, int i) {
  const Token token = sentence.at(i);
  const bool inside = sentence.at(i - 1).pos == Pos::noun && !token.after_space;
  if (token.pos == Pos::conjunction ? !inside : !token.spelled({"そうですね", "何だ", "そうね"}))
    return;
  for (const std::string_view copula : {"です", "だ"}) {
    const std::size_t at = token.surface.find(copula);
    if (at == std::string_view::npos || (at > 0 && token.pos == Pos::conjunction)) continue;
    const std::string_view rest = token.surface.substr(at + copula.size());
    replace(sentence, i, i + 1,
            {inflecting(token.surface.substr(at, copula.size()), copula, Pos::auxiliary,
                        Conjugation::copula)});
    const auto place = sentence.tokens.begin() + i;
    if (!rest.empty()) sentence.tokens.insert(place + 1, make(rest, Pos::particle));
    if (at > 0) {
      sentence.tokens.insert(sentence.tokens.begin() + i,
                             make(token.surface.substr(0, at), Pos::adverb));
    }
    return;
  }
  if (token.surface == "そうね") {
    replace(sentence, i, i + 1,
            {make(token.surface.substr(0, 2 * kKana), Pos::adverb),
             make(token.surface.substr(2 * kKana), Pos::particle, Detail::sentence_final)});
  }
}

/// という and による are particles before a noun, but verbs before a full stop, が or ます.
void split_compound_particle(Sentence& sentence, int i) {
  const std::string_view whole = sentence.at(i).surface;
  const Token& next = sentence.at(i + 1);
  const bool ends_clause =
      (next.pos == Pos::symbol && i + 2 == sentence.size() && next.surface != "、") ||
      next.is(Pos::particle, Detail::conjunctive) || next.is_particle("が") ||
      next.is(Pos::particle, Detail::sentence_final);
  if (ends_clause && whole == "といった") {
    return replace(sentence, i, i + 1,
                   {make(whole.substr(0, kKana), Pos::particle, Detail::quotative),
                    inflecting(whole.substr(kKana, 2 * kKana), "いう", Pos::verb,
                               Conjugation::godan, Shape::stem),
                    make(whole.substr(3 * kKana), Pos::auxiliary, Detail::past)});
  }
  const bool polite = whole.ends_with("ます");
  if (!polite && !(ends_clause && (whole.ends_with("う") || whole.ends_with("る")))) return;
  const std::size_t particle_size =
      whole.starts_with("って") || whole.starts_with("とか") ? 2 * kKana : kKana;
  const Token particle = make(
      whole.substr(0, particle_size), Pos::particle,
      whole.starts_with("に") || whole.starts_with("を") ? Detail::case_marker : Detail::quotative);
  std::vector<Token> verb;
  tokenize(whole.substr(particle_size), verb);
  if (!polite) {
    const std::string_view lemma = whole.substr(particle_size);
    replace(
        sentence, i, i + 1,
        {particle, inflecting(lemma, lemma, Pos::verb,
                              lemma.ends_with("する") ? Conjugation::suru : Conjugation::godan)});
  } else if (verb.size() == 2 && verb[0].pos == Pos::verb) {
    replace(sentence, i, i + 1, {particle, verb[0], verb[1]});
  }
}

/// MeCab makes one noun of all the hiragana from an unknown word to the next kanji or full stop,
/// and so hides the predicate. The run is read again, a character shorter each time.
void split_unknown_run(Sentence& sentence, int i) {
  const std::string_view run = sentence.at(i).surface;
  const int end = std::min(i + 2, sentence.size());
  std::vector<Token> rest;
  tokenize(sentence.spelling(i, end).substr(kKana), rest);
  replace(sentence, i, end, {make(run.substr(0, kKana), Pos::noun)});
  sentence.tokens.insert(sentence.tokens.begin() + i + 1, rest.begin(), rest.end());
}

bool follows_nominal(const Sentence& sentence, int i) {
  const Token& before = sentence.at(i - 1);
  return before.pos == Pos::noun || before.pos == Pos::adverb || before.pos == Pos::particle;
}

void repair_particle(Sentence& sentence, int i) {
  Token& token = sentence.tokens[i];
  const Token& before = sentence.at(i - 1);
  const Token& next = sentence.at(i + 1);
  if (token.detail == Detail::compound) return split_compound_particle(sentence, i);
  if (token.surface == "だって" && (before.spelled({"ん", "の"}) || i + 2 == sentence.size()) &&
      i > 0) {
    return replace(
        sentence, i, i + 1,
        {inflecting(token.surface.substr(0, kKana), "だ", Pos::auxiliary, Conjugation::copula),
         make(token.surface.substr(kKana), Pos::particle, Detail::quotative)});
  }
  if (token.spelled({"て", "で"}) && before.pos == Pos::verb && before.shape == Shape::stem &&
      (next.detail == Detail::past || next.base == "ない" || next.base == "ます")) {
    // 住んでた and 知ってない leave out an い.
    token = inflecting(token.surface, token.surface == "て" ? "てる" : "でる", Pos::verb,
                       Conjugation::ichidan, Shape::stem);
    token.detail = Detail::dependent;
    if (next.base == "ない") sentence.tokens[i + 1].pos = Pos::auxiliary;
  }
}

void repair_auxiliary(Sentence& sentence, int i) {
  Token& token = sentence.tokens[i];
  const Token& before = sentence.at(i - 1);
  const Token& next = sentence.at(i + 1);
  if (token.surface == "でし" &&
      (next.base == "ます" ||
       (next.surface == "て" && sentence.at(i + 2).is(Pos::verb, Detail::dependent)))) {
    // そこでしている.
    replace(sentence, i, i + 1,
            {make(token.surface.substr(0, kKana), Pos::particle, Detail::case_marker),
             inflecting(token.surface.substr(kKana), "する", Pos::verb, Conjugation::suru,
                        Shape::stem)});
  } else if (token.base == "ある" || token.base == "ござる" || token.base == "御座る") {
    token.pos = Pos::verb;
  } else if (token.detail == Detail::past && token.surface == "だ" &&
             follows_nominal(sentence, i)) {
    token = inflecting(token.surface, "だ", Pos::auxiliary, Conjugation::copula);
  } else if (token.base == "だ" && token.surface == "だ" && before.pos == Pos::verb &&
             before.shape == Shape::stem && before.surface.ends_with("ん")) {
    token.detail = Detail::past;
    token.conjugation = Conjugation::none;
  } else if (token.base == "ます" && before.pos == Pos::noun) {
    // A stem that was read as a noun: 申込ます.
    if (const auto verb = verb_with_stem(before.surface); verb)
      sentence.tokens[i - 1].pos = Pos::verb;
  }
}

void repair_verb(Sentence& sentence, int i) {
  // In 助けあった, the verb is 合う.
  if (sentence.at(i).surface == "あっ" && sentence.at(i).base == "ある" &&
      !sentence.at(i).after_space &&
      (sentence.at(i - 1).spelled(
           {"助け", "話し", "語り", "笑い", "励まし", "慰め", "支え", "譲り"}) ||
       (sentence.at(i - 1).pos == Pos::verb && sentence.at(i - 1).shape == Shape::stem))) {
    sentence.tokens[i] =
        inflecting(sentence.at(i).surface, "あう", Pos::verb, Conjugation::godan, Shape::stem);
    return;
  }
  // The dictionary holds おかけいたす as one word.
  if (const Token whole = sentence.at(i);
      whole.base.starts_with("お") && whole.base.ends_with("いたす")) {
    const std::size_t at = whole.surface.rfind("いた");
    return replace(sentence, i, i + 1,
                   {make(whole.surface.substr(0, at), Pos::noun),
                    inflecting(whole.surface.substr(at), "いたす", Pos::verb, Conjugation::godan,
                               whole.shape)});
  }
  if (sentence.at(i).surface == "い" && sentence.at(i + 1).is_auxiliary("つ"))
    return replace(sentence, i, i + 2, {make(sentence.spelling(i, i + 2), Pos::adverb)});
  Token& token = sentence.tokens[i];
  const Token& before = sentence.at(i - 1);
  const Token& next = sentence.at(i + 1);
  // ます after a comma or markup is read as 増す.
  if (token.base == "ます" && before.pos == Pos::verb && before.shape == Shape::stem) {
    token.pos = Pos::auxiliary;
  } else if (token.surface == "い" && next.surface == "た" &&
             sentence.at(i + 2).surface == "だけ" &&
             (sentence.at(i + 3).base == "ます" || sentence.at(i + 3).base == "ない")) {
    replace(sentence, i, i + 3,
            {inflecting(sentence.spelling(i, i + 3), "いただける", Pos::verb, Conjugation::ichidan,
                        Shape::stem)});
  } else if (token.base == "くる" && token.conjugation == Conjugation::godan &&
             before.spelled({"て", "で"})) {
    token.conjugation = Conjugation::kuru;
  } else if (token.base == "する" && token.surface != "すり" && token.surface != "すっ" &&
             token.surface != "すら") {
    token.conjugation = Conjugation::suru;
  } else if (token.surface == "くれ" &&
             (i + 2 == sentence.size() ? next.surface != "、" : next.spelled({"よ", "な", "ね"}))) {
    token = inflecting(token.surface, "くれる", Pos::verb, Conjugation::kureru, Shape::imperative);
  } else if (token.surface == "くるん" && next.surface == "だ" && !before.is_particle("を") &&
             before.surface != "に" && sentence.at(i - 2).pos != Pos::noun) {
    sentence.tokens[i + 1] = inflecting(next.surface, "だ", Pos::auxiliary, Conjugation::copula);
    replace(sentence, i, i + 1,
            {inflecting(token.surface.substr(0, 2 * kKana), "くる", Pos::verb, Conjugation::kuru),
             make(token.surface.substr(2 * kKana), Pos::noun, Detail::dependent)});
  } else if (token.surface == "いたん" && next.surface == "だ" &&
             before.spelled({"に", "て", "で"})) {
    replace(sentence, i, i + 2,
            {inflecting(token.surface.substr(0, kKana), "いる", Pos::verb, Conjugation::ichidan,
                        Shape::stem),
             make(token.surface.substr(kKana, kKana), Pos::auxiliary, Detail::past),
             make(token.surface.substr(2 * kKana), Pos::noun, Detail::dependent),
             inflecting(next.surface, "だ", Pos::auxiliary, Conjugation::copula)});
  } else if ((token.surface == "もうし" && !before.spelled({"と", "を"}) &&
              next.pos == Pos::auxiliary) ||
             (token.surface == "とかし" && !before.spelled({"を", "で", "に"}))) {
    replace(sentence, i, i + 1,
            {make(token.surface.substr(0, 2 * kKana), Pos::adverb),
             inflecting(token.surface.substr(2 * kKana), "する", Pos::verb, Conjugation::suru,
                        Shape::stem)});
  } else if (token.surface == "い" && next.surface == "らし" &&
             sentence.at(i + 2).spelled({"た", "て", "たら"})) {
    replace(sentence, i, i + 2,
            {inflecting(sentence.spelling(i, i + 2), "いらす", Pos::verb, Conjugation::godan,
                        Shape::stem)});
  } else if (token.surface == "なさ" && next.base == "れる" && before.detail == Detail::verbal) {
    // With no particle before it, なされる is no passive.
    replace(sentence, i, i + 2,
            {inflecting(sentence.spelling(i, i + 2), "なされる", Pos::verb, Conjugation::ichidan,
                        next.shape)});
  } else if (token.surface == "いい" && before.surface == "と" && next.base != "ます" &&
             next.base != "たい" && next.surface != "、") {
    token = inflecting(token.surface, "いい", Pos::adjective, Conjugation::adjective);
  } else {
    settle_homograph(sentence, i);
  }
}

void repair_noun(Sentence& sentence, int i) {
  Token& token = sentence.tokens[i];
  const Token& before = sentence.at(i - 1);
  const Token& next = sentence.at(i + 1);
  if (token.detail == Detail::unknown && token.surface.size() > 2 * kKana &&
      text::is_hiragana(text::first_code_point(token.surface))) {
    split_unknown_run(sentence, i);
  } else if (token.surface == "だい" &&
             before.spelled({"ん", "何", "どう", "誰", "どこ", "いつ"})) {
    replace(sentence, i, i + 1,
            {inflecting(token.surface.substr(0, kKana), "だ", Pos::auxiliary, Conjugation::copula),
             make(token.surface.substr(kKana), Pos::particle, Detail::sentence_final)});
  } else if (token.surface == "ん" && before.spelled({"て", "で"}) &&
             next.spelled({"の", "だ", "じゃ"})) {
    // 言ってんの is 言ってるの.
    token = inflecting(token.surface, "てる", Pos::verb, Conjugation::none);
    token.detail = Detail::dependent;
  } else if (token.surface == "くだ" && next.surface == "さり") {
    replace(sentence, i, i + 2,
            {inflecting(sentence.spelling(i, i + 2), "くださる", Pos::verb, Conjugation::nasaru,
                        Shape::stem)});
  } else if (token.surface == "入ろう" && next.base != "する") {
    token = inflecting(token.surface, "入る", Pos::verb, Conjugation::godan, Shape::volitional);
  } else if (token.surface == "ます" && before.pos == Pos::verb && next.pos != Pos::noun) {
    token = inflecting(token.surface, "ます", Pos::auxiliary, Conjugation::none);
  }
}

void repair_at(Sentence& sentence, int i) {
  switch (sentence.at(i).pos) {
    case Pos::conjunction:
    case Pos::interjection:
      return split_hidden_copula(sentence, i);
    case Pos::particle:
      return repair_particle(sentence, i);
    case Pos::auxiliary:
      return repair_auxiliary(sentence, i);
    case Pos::verb:
      return repair_verb(sentence, i);
    case Pos::noun:
      return repair_noun(sentence, i);
    default:
      return;
  }
}

}  // namespace

void repair_tokens(Sentence& sentence) {
  for (int i = 0; i < sentence.size(); ++i) repair_at(sentence, i);
}

}  // namespace teinei::japanese
