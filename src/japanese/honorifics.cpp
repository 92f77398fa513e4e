#include "japanese/honorifics.h"

#include <algorithm>

#include "japanese/lexicon.h"
#include "text/unicode.h"

namespace teinei::japanese {
namespace {

using Kind = Predicate::Kind;
constexpr std::size_t kKana = 3;

struct Stem {
  /// The token that holds the prefix.
  int begin;
  std::string_view text;
  Word verb;
};

std::optional<Word> verb_behind(std::string_view stem, bool prefix_is_o, const Token& last) {
  static const WordList takes_o("takes_o");
  static const WordList softening("takes_o_softening");
  const Word with_suru{std::string(stem) + "する", Conjugation::suru};
  if (stem == "覧" || (stem == "らん" && !prefix_is_o)) return Word{"見る", Conjugation::ichidan};
  if (stem == "存じ" || stem == "存知" || stem == "ぞんじ") return Word{"知る", Conjugation::godan};
  if (prefix_is_o) {
    if (stem == "越し" || stem == "いで" || stem == "出で" || stem == "見え") {
      return Word{"来る", Conjugation::kuru};
    }
    // Stems are often written without their last kana: お話する, お申込ください.
    for (const char* omitted : {"", "し", "み", "え", "い", "せ", "り", "け", "び"}) {
      const bool may_omit = takes_o.has(stem) && stem != "電話" && stem != "世話" && stem != "供";
      if (*omitted != '\0' && !may_omit) break;
      if (auto verb = verb_with_stem(std::string(stem) + omitted)) return verb;
    }
    if (takes_o.has(stem) || softening.has(stem)) return with_suru;
    return std::nullopt;
  }
  const bool sino_japanese =
      text::count_code_points(stem) >= 2 &&
      !text::any_code_point(stem, [](char32_t c) { return !text::is_kanji(c); });
  const bool known_as_verbal = last.detail == Detail::verbal || last.surface.size() > stem.size();
  return sino_japanese && known_as_verbal ? std::optional(with_suru) : std::nullopt;
}

/// The お/ご and verb stem that end just before token `end`. It goes by spelling, since MeCab joins
/// the prefix to the stem or not, and reads the stem as a noun or a verb, without any pattern.
std::optional<Stem> prefixed_stem(const Sentence& sentence, int end) {
  constexpr int kMaxTokens = 4;
  for (int begin = end - 1; begin >= std::max(0, end - kMaxTokens); --begin) {
    const Token& token = sentence.at(begin);
    if (token.pos == Pos::symbol || (token.pos == Pos::particle && begin == end - 1)) break;
    const char32_t prefix = text::first_code_point(token.surface);
    if (prefix != U'お' && prefix != U'ご' && prefix != U'御') continue;
    const std::string_view stem = sentence.spelling(begin, end).substr(kKana);
    // In おくりする the お belongs to the verb.
    if (stem.empty() || (token.pos == Pos::verb && begin == end - 1 &&
                         text::is_hiragana(text::first_code_point(stem))))
      continue;
    auto verb = verb_behind(stem, prefix == U'お', sentence.at(end - 1));
    if (!verb && prefix == U'御') verb = verb_behind(stem, true, sentence.at(end - 1));
    if (verb) return Stem{begin, stem, std::move(*verb)};
  }
  return std::nullopt;
}

/// The lexicon's verb that ends with the predicate's head, and its first token.
std::pair<const HonorificVerb*, int> listed_verb(const Sentence& sentence, int head) {
  const std::string_view base = sentence.at(head).base;
  for (const HonorificVerb& entry : honorific_verbs_ending_like(base)) {
    if (!entry.verb.ends_with(base)) continue;
    const std::string_view lead = entry.verb.substr(0, entry.verb.size() - base.size());
    int begin = head;
    while (begin > 0 && sentence.spelling(begin, head).size() < lead.size()) --begin;
    if (sentence.spelling(begin, head) == lead) return {&entry, begin};
  }
  return {nullptr, head};
}

bool has_other_sense(const Sentence& sentence, const Predicate& predicate,
                     const HonorificVerb& entry, int begin) {
  const Token& next = sentence.at(predicate.end);
  const Inflection& inflection = predicate.inflection;
  const std::string_view verb = entry.verb;
  // A lone kanji is part of a name: 承平.
  if (!text::is_hiragana(text::last_code_point(sentence.at(predicate.head).surface))) return true;
  int word = begin - 1;
  while (word > begin - 3 && sentence.at(word).pos == Pos::particle) --word;
  if (!follows_te(sentence, begin) && std::ranges::any_of(entry.not_after, [&](auto noun) {
        return sentence.at(word).surface.ends_with(noun);
      })) {
    return true;
  }
  // The plain forms of these are written style, dialect or another word: しており、, 参ったな.
  if (verb == "おる" || verb == "かしこまる" || verb == "畏まる" || verb.ends_with("ござる"))
    return !inflection.polite;
  if (verb == "参る" || verb == "まいる") {
    // 暑さには参りました is defeat.
    const std::string_view before = sentence.spelling(0, begin);
    if (before.ends_with("本当に") ||
        (inflection.past &&
         (before.ends_with("には") || (begin == 0 && next.pos == Pos::particle))))
      return true;
    return !inflection.polite && !follows_te(sentence, begin) &&
           (inflection.form == Form::te || inflection.form == Form::stem
                ? next.base != "たい"
                : !sentence.at(begin - 1).spelled({"に", "へ"}));
  }
  if (verb == "なさる" || verb.ends_with("ださる") || verb == "下さる") {
    return inflection.form == Form::imperative && predicate.end == predicate.head + 1;
  }
  if (verb == "うかがう" || verb == "伺う") {
    const bool asks_leave =
        next.base == "せる" && sentence.at(predicate.end + 2).base.ends_with("く");
    if (inflection.form == Form::irrealis && !asks_leave) return true;
  }
  // A stem that starts a compound is another word: 申し込む, 致し方.
  return inflection.form == Form::stem &&
         (next.pos == Pos::noun ? next.detail == Detail::suffix
                                : next.pos == Pos::verb && verb == "申す" && next.base != "かねる");
}

Honorific prefixed_kind(const Sentence& sentence, const Predicate& predicate, const Stem& stem) {
  static const WordList not_respectful("not_respectful");
  static const WordList not_humble("not_humble");
  static const WordList softening("takes_o_softening");
  static const WordList with_copula("respectful_with_copula");
  const std::string_view base = sentence.at(predicate.head).base;
  if (predicate.kind != Kind::verb) {
    // おいで and お帰り are everyday words without です.
    const bool everyday = !predicate.inflection.polite && !stem.text.starts_with("存") &&
                          (predicate.kind == Kind::omitted_copula || predicate.role == Role::main);
    const bool is_noun = sentence.at(stem.begin - 1).spelled({"の", "な"}) ||
                         sentence.at(stem.begin - 1).pos == Pos::adjective;
    return with_copula.has(stem.text) && !everyday && !is_noun ? Honorific::respectful
                                                               : Honorific::none;
  }
  if (base == "なる" || base == "なれる") {
    // 二名様でのご利用になります is a noun and なる.
    const bool is_noun = sentence.at(stem.begin - 1).surface == "の" &&
                         sentence.at(stem.begin - 2).pos == Pos::particle;
    return is_noun || not_respectful.has(stem.text) ? Honorific::none : Honorific::respectful;
  }
  if (base == "くださる" || base == "下さる") return Honorific::respectful;
  // ご利用される and お待ちさせる are not the speaker's own act.
  if (predicate.inflection.form == Form::irrealis && sentence.at(predicate.end).base == "れる") {
    return sentence.at(stem.begin).surface.starts_with("お") && not_humble.has(stem.text)
               ? Honorific::none
               : Honorific::respectful;
  }
  if (sentence.at(predicate.end).base == "せる" && predicate.inflection.form == Form::irrealis) {
    return Honorific::none;
  }
  return not_humble.has(stem.text) || softening.has(stem.text) ? Honorific::none
                                                               : Honorific::humble;
}

/// Where the stem of お/ご… would end for this predicate, or -1 if it takes none.
int stem_end(const Sentence& sentence, const Predicate& predicate) {
  const Token& head = sentence.at(predicate.head);
  if (predicate.kind == Kind::copula || predicate.kind == Kind::omitted_copula)
    return predicate.head;
  if (head.base == "ない" && sentence.at(predicate.head - 1).surface.ends_with("存じ"))
    return predicate.head;
  if (predicate.kind != Kind::verb) return -1;
  if (head.base == "なる" || head.base == "なれる") {
    return sentence.at(predicate.head - 1).surface == "に" ? predicate.head - 1 : -1;
  }
  for (const std::string_view verb :
       {"する", "できる", "出来る", "願う", "願える", "くださる", "下さる"}) {
    if (head.base == verb) return predicate.head;
  }
  return -1;
}

HonorificUse honorific_of(const Sentence& sentence, const Predicate& predicate) {
  if (predicate.kind == Kind::phrase) return {};
  const Token& head = sentence.at(predicate.head);
  if (predicate.kind == Kind::verb) {
    const auto [entry, begin] = listed_verb(sentence, predicate.head);
    if (entry != nullptr && !has_other_sense(sentence, predicate, *entry, begin)) {
      if (auto stem = follows_te(sentence, begin) ? std::nullopt : prefixed_stem(sentence, begin)) {
        return {entry->kind, Pattern::prefixed, stem->begin, entry, std::move(stem->verb)};
      }
      return {entry->kind, Pattern::suppletive, begin, entry};
    }
    // おら + れる, which MeCab splits.
    if (head.base == "れる" && sentence.at(predicate.head - 1).surface == "おら") {
      return {Honorific::respectful, Pattern::suppletive, predicate.head - 1,
              &*std::ranges::find(honorific_verbs_ending_like("おられる"), "おられる",
                                  &HonorificVerb::verb)};
    }
  }
  const int end = stem_end(sentence, predicate);
  if (auto stem = end > 0 ? prefixed_stem(sentence, end) : std::nullopt) {
    if (const Honorific kind = prefixed_kind(sentence, predicate, *stem); kind != Honorific::none) {
      return {kind, Pattern::prefixed, stem->begin, nullptr, std::move(stem->verb)};
    }
  }
  return {};
}

}  // namespace

bool follows_te(const Sentence& sentence, int head) {
  if (sentence.at(head - 1).spelled({"は", "も"})) --head;
  const Token& before = sentence.at(head - 1);
  return before.spelled({"て", "で"}) &&
         (before.detail == Detail::conjunctive || sentence.at(head - 2).pos == Pos::verb ||
          sentence.at(head - 2).is_auxiliary("ない"));
}

void mark_honorifics(Sentence& sentence) {
  for (Predicate& predicate : sentence.predicates) {
    predicate.honorific = honorific_of(sentence, predicate);
  }
}

}  // namespace teinei::japanese
