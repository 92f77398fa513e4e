#include <algorithm>

#include "japanese/honorifics.h"
#include "japanese/lexicon.h"
#include "rewrite/honorifics.h"
#include "text/data_table.h"
#include "text/unicode.h"

namespace teinei::rewriting {
namespace {

using japanese::HonorificUse;
using japanese::HonorificVerb;
using japanese::word_named;

/// Chooses by data/ja/senses.tsv among an honorific's everyday verbs.
std::string_view sense_of(const Sentence& sentence, int begin, const HonorificVerb& entry) {
  static const auto senses = [] {
    std::vector<std::pair<std::string_view, std::vector<std::string_view>>> read;
    for (const text::Row& row : text::read_table("ja/senses.tsv", 2)) {
      read.emplace_back(row[0], text::split_words(row[1]));
    }
    return read;
  }();
  if (entry.plain.size() <= 1) return entry.plain.empty() ? "" : entry.plain[0];
  const Token& before = sentence.at(begin - 1);
  const auto offers = [&](std::string_view verb) {
    return std::ranges::count(entry.plain, verb) > 0;
  };
  if (offers("思う"))
    return before.spelled({"と", "に", "たく"}) || before.pos == Pos::adjective ? "思う" : "知る";
  for (const auto& [verb, cues] : senses) {
    if (!offers(verb)) continue;
    for (int at = begin - 1; at >= 0 && sentence.at(at).pos != Pos::verb; --at) {
      if (std::ranges::count(cues, sentence.at(at).surface) > 0) return verb;
    }
  }
  return entry.plain[0];
}

/// The everyday verb for one that may be honorific itself, as 伺う in お伺いする is.
Word everyday(const Sentence& sentence, int begin, const Word& verb) {
  if (verb.lemma == "願う" || verb.lemma == "ねがう") return {"お願いする", Conjugation::suru};
  for (const HonorificVerb& entry : japanese::honorific_verbs_ending_like(verb.lemma)) {
    if (entry.verb == verb.lemma && !entry.plain.empty())
      return word_named(sense_of(sentence, begin, entry));
  }
  return verb;
}

/// `verb` in its て form with an auxiliary.
Word with_auxiliary(const Word& verb, std::string_view auxiliary) {
  const auto te = inflect(verb, {.form = Form::te});
  return te ? Word{*te + std::string(auxiliary), word_named(auxiliary).conjugation} : Word();
}

/// お持ちです is 持っている, and ご存じの is 知っている.
bool remove_from_copula(const Sentence& sentence, const Word& verb, Draft& wanted) {
  const Predicate& predicate = sentence.predicates[wanted.index];
  const bool attributive = sentence.at(predicate.head).spelled({"の", "な"});
  if (attributive) wanted.inflection = {};
  const Form form = wanted.inflection.form;
  if (form != Form::finite && form != Form::tara && form != Form::volitional) return false;
  const bool lasting = verb.conjugation != Conjugation::aru && verb.lemma != "分かる" &&
                       verb.lemma != "わかる" && verb.lemma != "帰る" && verb.lemma != "出かける" &&
                       verb.lemma != "思う";
  const bool happened = verb.lemma == "忘れる" && form == Form::finite;
  wanted.inflection.past = wanted.inflection.past || happened;
  const Word word = lasting && !happened
                        ? with_auxiliary(verb.lemma == "住まう" ? word_named("住む") : verb, "いる")
                        : verb;
  if (form == Form::volitional) {
    wanted.lead = word.lemma;
  } else {
    wanted.word = word;
  }
  return true;
}

/// この機能はご利用いただけます says what the reader can do, and asks no favour.
bool offers_use(const Sentence& sentence, const Draft& draft) {
  const Predicate& predicate = sentence.predicates[draft.index];
  return predicate.role == Role::main && !asks(sentence, predicate) && !draft.inflection.past;
}

bool remove_prefixed(const Sentence& sentence, const HonorificUse& use, Draft& wanted) {
  if (!use.inner) return false;
  const Word verb = everyday(sentence, use.begin, *use.inner);
  if (wanted.is_copula()) return remove_from_copula(sentence, verb, wanted);
  // ご存じない.
  if (wanted.is_adjective()) wanted.inflection.negative = true;
  const std::string& auxiliary = wanted.word.lemma;
  const std::string_view plain = use.entry != nullptr ? use.entry->plain_after_te : "";
  const bool gives = auxiliary == "くださる" || auxiliary == "下さる";
  const bool requests = (gives && wanted.inflection.form == Form::imperative) ||
                        (auxiliary == "願う" && wanted.inflection == Inflection{.polite = true});
  if (requests) {
    wanted.word = verb;
    wanted.request = true;
    wanted.inflection = {.form = Form::te, .polite = true};
  } else if (gives) {
    wanted.word = with_auxiliary(verb, "くれる");
  } else if (auxiliary == "願う" || auxiliary == "願える") {
    wanted.word = with_auxiliary(verb, auxiliary == "願う" ? "もらう" : "もらえる");
  } else if (plain == "もらえる" && offers_use(sentence, wanted)) {
    wanted.word = potential_of(verb).value_or(Word());
  } else if (plain == "もらう" || plain == "もらえる" || auxiliary == "賜る") {
    wanted.word = with_auxiliary(verb, plain.empty() ? "もらう" : plain);
  } else if (auxiliary == "できる" || auxiliary == "出来る" || auxiliary == "なれる") {
    wanted.word = potential_of(verb).value_or(Word());
  } else {
    // Other verbs, as in ご指導承る, take the noun as their object.
    const bool light = use.entry == nullptr || use.entry->plain.empty() ||
                       use.entry->plain[0] == "する" || use.entry->plain[0] == "言う" ||
                       use.entry->plain[0] == "あげる";
    if (!light) return false;
    wanted.word = verb;
  }
  return true;
}

/// MeCab often takes the で of ご趣味でいらっしゃる for the particle of 車でいらっしゃる.
bool is_copula(const Sentence& sentence, int de) {
  const Token& noun = sentence.at(de - 1);
  const bool person =
      std::u32string_view(U"員生者師士長客").find(text::last_code_point(noun.surface)) !=
          std::u32string_view::npos &&
      noun.surface != "全員";
  return sentence.at(de).pos == Pos::auxiliary || noun.detail == Detail::adjectival || person ||
         noun.spelled({"方", "様", "さま", "さん", "独身", "出身"}) ||
         (sentence.at(de - 2).spelled({"ご", "御"}) &&
          !noun.spelled({"家族", "夫婦", "夫妻", "一家", "自分", "旅行", "出張"}));
}

bool remove_suppletive(const Sentence& sentence, const HonorificUse& use, Draft& wanted) {
  const HonorificVerb& entry = *use.entry;
  const Token& before = sentence.at(use.begin - 1);
  const bool auxiliary = japanese::follows_te(sentence, use.begin) && !entry.plain_after_te.empty();
  std::string_view verb = auxiliary ? entry.plain_after_te : sense_of(sentence, use.begin, entry);
  const bool exists = entry.verb.ends_with("ござる") || entry.verb == "御座る";
  const bool after_de = before.surface == "で" && !auxiliary;
  if (after_de && !wanted.inflection.negative &&
      (exists || (entry.verb == "いらっしゃる" && is_copula(sentence, use.begin - 1)))) {
    const Token& next = sentence.at(wanted.end);
    // だ cannot stand before a noun or の.
    const bool modifies = wanted.inflection == Inflection{} &&
                          (next.pos == Pos::noun || next.surface.starts_with("の"));
    --wanted.begin;
    wanted.word = modifies ? Word{"である", Conjugation::aru} : Word{"だ", Conjugation::copula};
    return true;
  }
  // お若くていらっしゃる.
  if (auxiliary && sentence.at(use.begin - 2).pos == Pos::adjective) return false;
  // 嬉しゅうございます.
  if (exists && (before.pos == Pos::adjective || before.surface.ends_with("う")) &&
      !before.surface.ends_with("く")) {
    return false;
  }
  if (before.detail == Detail::verbal && (verb == "言う" || verb == "あげる")) verb = "する";
  if (before.detail == Detail::verbal && verb.starts_with("もら")) {
    wanted.word = with_auxiliary(word_named("する"), verb);
    return true;
  }
  // ご足労いただく has no everyday twin.
  if (before.pos == Pos::noun && sentence.at(use.begin - 2).pos == Pos::prefix &&
      verb.starts_with("もら"))
    return false;
  if (verb == "いる" && !auxiliary && (wanted.request || (after_de && entry.plain.size() > 1)))
    verb = "来る";
  // 読みなさる.
  if (verb == "する" && before.pos == Pos::verb) {
    --wanted.begin;
    wanted.word = before.word();
    return true;
  }
  if (verb.empty()) return false;
  // 拝見いたす is 拝見する, which is honorific too.
  if (verb == "する" && before.pos == Pos::noun) {
    const Word whole{std::string(before.surface) + "する", Conjugation::suru};
    wanted.word = everyday(sentence, --wanted.begin, whole);
    return true;
  }
  wanted.word = word_named(verb);
  if (exists && after_de) wanted.word.lemma.insert(0, "は");
  // 存じます is 知っています, though 存じません is 知りません.
  if (verb == "知る" && !wanted.inflection.negative && wanted.inflection.form == Form::finite) {
    wanted.word = with_auxiliary(wanted.word, "いる");
  }
  return true;
}

/// Before てる or ちゃう a verb has the stem of its て form, whose voicing must stay.
bool fit_contraction(const Sentence& sentence, Draft& wanted) {
  const Token& next = sentence.at(wanted.end);
  const char32_t first = text::first_code_point(next.surface);
  if (wanted.inflection.form != Form::stem || next.pos != Pos::verb ||
      next.detail != Detail::dependent || (first != U'て' && first != U'ち' && first != U'と')) {
    return true;
  }
  const auto te = inflect(wanted.word, {.form = Form::te});
  if (te && te->ends_with("て")) wanted.literal = text::drop_last_code_point(*te);
  return wanted.literal.has_value();
}

}  // namespace

bool is_set_courtesy(const Sentence& sentence, const Draft& draft) {
  static const japanese::WordList set_courtesies("set_courtesies");
  const HonorificUse& use = *draft.honorific;
  if (!use.inner) return false;
  const japanese::Phrase* closing = sentence.predicates.back().phrase;
  const bool troubles = sentence.at(use.begin - 2).surface.ends_with("手数") ||
                        sentence.at(use.begin - 2).spelled({"迷惑", "心配", "不便"});
  const bool entreats = draft.inflection.polite && sentence.at(draft.end).surface == "よう";
  return set_courtesies.has(use.inner->lemma) || troubles || entreats ||
         (closing != nullptr && closing->text.starts_with("ありがとう") &&
          draft.inflection.form == Form::stem);
}

bool remove_honorific(const Sentence& sentence, Draft& draft) {
  const HonorificUse& use = *draft.honorific;
  const bool inflects = draft.word.conjugation != Conjugation::none;
  if (draft.inflection.form == Form::irrealis || !inflects) return false;
  Draft wanted = draft;
  wanted.begin = use.begin;
  const bool known = use.pattern == japanese::Pattern::prefixed
                         ? remove_prefixed(sentence, use, wanted)
                         : remove_suppletive(sentence, use, wanted);
  // いらっしゃいませ is a greeting.
  if (!known || wanted.inflection.form == Form::imperative) return false;
  // A bare くれ would read as a command.
  if (wanted.inflection.form == Form::stem && wanted.word.conjugation == Conjugation::kureru &&
      sentence.predicates[wanted.index].role != Role::continued) {
    wanted.inflection.form = Form::te;
  }
  return fit_contraction(sentence, wanted) && draft.become(wanted);
}

}  // namespace teinei::rewriting
