#include "rewrite/reword.h"

#include <algorithm>
#include <unordered_map>

#include "japanese/lexicon.h"
#include "rewrite/honorific_forms.h"
#include "rewrite/verb_chain.h"
#include "text/data_table.h"
#include "text/unicode.h"

namespace teinei::rewriting {
namespace {

using japanese::word_named;
using japanese::WordList;
using Kind = Party::Kind;

const Word kDo{"いたす", Conjugation::godan};
const Word kThink{"存じる", Conjugation::ichidan};
const Word kBe{"でござる", Conjugation::nasaru};
const Word kExist{"ござる", Conjugation::nasaru};

/// Its stand-in in data/ja/rewordings.tsv, unless `before` gives the word another sense.
std::optional<std::string_view> stand_in_for(std::string_view word, std::string_view before = {}) {
  static const auto table = [] {
    std::unordered_map<std::string_view, text::Row> read;
    for (const text::Row& row : text::read_table("ja/rewordings.tsv", 3)) read[row[0]] = row;
    return read;
  }();
  const auto found = table.find(word);
  if (found == table.end() ||
      (!before.empty() && std::ranges::count(text::split(found->second[2], ' '), before) > 0))
    return std::nullopt;
  return found->second[1];
}

/// 休ませていただく.
std::optional<Word> by_leave(const Word& verb) {
  if (verb.conjugation == Conjugation::suru) return Word{"させていただく", Conjugation::godan};
  const auto stem = inflect(verb, {.form = Form::irrealis});
  if (!stem || is_involuntary(verb.lemma)) return std::nullopt;
  const bool short_stem =
      verb.conjugation == Conjugation::ichidan || verb.conjugation == Conjugation::kuru;
  return Word{*stem + (short_stem ? "させていただく" : "せていただく"), Conjugation::godan};
}

bool is_listener(const Party& party) { return party.kind == Kind::honoured && party.rank >= 0; }

class Rewording : VerbChain {
 public:
  Rewording(const Sentence& sentence, Drafts& drafts, std::span<Draft> chain,
            const Participants& who, Actor actor)
      : VerbChain(sentence, chain),
        drafts_(drafts),
        last_(drafts.back()),
        who_(who),
        subject_(who.subject.kind),
        of_listener_(actor == Actor::addressee || is_listener(who.subject) ||
                     is_listener(who.topic)),
        question_(asks(sentence, sentence.predicates[last_.index])) {}

  bool apply() {
    if (last_.request) return request();
    if (last_.literal || sentence_.at(last_.end).surface == "って") return false;
    const bool done = favour() || proposal() || wish() || permission() || duty() || advice() ||
                      possibility() || ability() || act() || state();
    if (done && last_.changed && sentence_.at(last_.end).is_particle("よ") &&
        !sentence_.at(last_.end + 1).is_particle("ね"))
      ++last_.end;
    return done;
  }

 private:
  [[nodiscard]] const Token& before(int distance) const {
    return sentence_.at(last_.begin - distance);
  }

  /// The predicate right before `outer`, or before one of `joints` there.
  [[nodiscard]] const Draft* inside(const Draft* outer,
                                    std::initializer_list<std::string_view> joints = {}) const {
    if (outer == nullptr || outer == drafts_.data()) return nullptr;
    const Draft& inner = *(outer - 1);
    const int gap = sentence_.at(outer->begin - 1).spelled(joints) ? 1 : 0;
    return inner.end + gap == outer->begin && !inner.changed ? &inner : nullptr;
  }

  /// The いい of a closing いいです or いいでしょう.
  [[nodiscard]] const Draft* good() const {
    const Draft* word = last_.is_copula() ? inside(&last_) : nullptr;
    const bool is_good = word != nullptr && word->inflection == Inflection{} &&
                         is_one_of(word->word.lemma, {"いい", "よい", "良い", "よろしい"});
    return is_good ? word : nullptr;
  }

  /// Ends the sentence with `lead` and `verb` in the place of the tokens from `from` on.
  bool end_with(int from, const std::optional<std::string>& lead, const Word& word,
                std::optional<Inflection> inflection = std::nullopt) {
    if (!lead) return false;
    Draft wanted = last_;
    wanted.begin = from;
    wanted.lead = *lead;
    wanted.word = word;
    wanted.inflection = inflection.value_or(last_.inflection);
    return last_.become(std::move(wanted));
  }

  /// Courteous forms lower their subject a little, and a question with none asks about the
  /// listener.
  [[nodiscard]] bool may_lower() const {
    if (of_listener_ || (question_ && who_.carried)) return false;
    return subject_ == Kind::own_side || subject_ == Kind::thing ||
           (subject_ == Kind::unnamed && !question_);
  }

  bool request() {
    const auto spelled = last_.spell();
    return spelled && spelled->ends_with("ください") && last_.write(*spelled + "ませ", last_.end);
  }

  bool favour() {
    const bool of_thing = before(1).is_particle("を") || before(1).surface.ends_with("つ") ||
                          before(2).detail == Detail::number;
    if (of_thing && is_one_of(last_.word.lemma, {"くださる", "下さる"}))
      return end_with(last_.begin, "お願い", kDo, Inflection{.polite = true});
    return question_ && !last_.inflection.past && last_.inflection.negative &&
           replace_auxiliary({"くれる"}, "いただける");
  }

  bool proposal() {
    if (!last_.is_verb() || last_.inflection.form != Form::volitional) return false;
    if (replace_auxiliary({"いく", "行く", "くる", "来る"}, "まいる")) return true;
    if (who_.object.kind == Kind::honoured && chain_.size() == 1 && before(1).surface != "と" &&
        replace_main_verb(humble_form(main_verb().first)))
      return true;
    const bool has_own = chain_.size() == 1 && !is_one_of(last_.word.lemma, {"思う", "言う"});
    return (has_own && replace_main_verb(courteous_form(main_verb().first))) ||
           (!is_involuntary(last_.word.lemma) &&
            end_with(last_.begin, inflect(last_.word, {}), {"ことにいたす", Conjugation::godan}));
  }

  /// 行きたいです, 行きたいんです and うれしいです.
  bool wish() {
    const Draft* felt = last_.is_copula() ? inside(&last_, {"ん", "の"}) : nullptr;
    if (felt == nullptr || !felt->is_adjective() || question_ || subject_ == Kind::honoured ||
        subject_ == Kind::other_person || felt->inflection.negative || felt->inflection.past ||
        last_.inflection != Inflection{.polite = true})
      return false;
    const std::string& lemma = felt->word.lemma;
    if (lemma == "たい") return end_with(felt->begin, "たいと", kThink);
    if (is_one_of(lemma, {"ほしい", "欲しい"}) &&
        sentence_.at(felt->begin - 1).spelled({"て", "で"}))
      return end_with(felt->begin, "いただきたいと", kThink);
    return is_one_of(lemma, {"うれしい", "嬉しい", "ありがたい", "有難い", "申し訳ない"}) &&
           end_with(felt->begin, inflect(felt->word, {.form = Form::stem}), kThink);
  }

  /// 使ってもいいですか.
  bool permission() {
    const Draft* verb = inside(good(), {"も"});
    if (verb == nullptr || !verb->is_verb() || verb->inflection != Inflection{.form = Form::te} ||
        !question_ || subject_ == Kind::honoured || subject_ == Kind::other_person)
      return false;
    const auto humble =
        verb->word.lemma == "借りる" ? humble_form(verb->word) : by_leave(verb->word);
    const auto te = humble ? inflect(*humble, verb->inflection) : std::nullopt;
    return te && end_with(verb->begin, *te + "もよろしい", last_.word);
  }

  /// 行かなければなりません.
  bool duty() {
    const Draft* verb = inside(&last_, {"は"});
    if (verb == nullptr || !verb->is_verb() || !verb->inflection.negative ||
        !last_.inflection.negative || !is_one_of(last_.word.lemma, {"なる", "いける"}))
      return false;
    Inflection inflection = last_.inflection;
    inflection.negative = false;
    const bool asked =
        of_listener_ && !is_involuntary(verb->word.lemma) && !inflection.past && !question_;
    const auto lead = inflect(verb->word, {.form = asked ? Form::te : Form::finite});
    return lead &&
           end_with(verb->begin, *lead + (asked ? "いただく必要が" : "必要が"), kExist, inflection);
  }

  /// 行った方がいいです.
  bool advice() {
    const Draft* word = good();
    return word != nullptr && !question_ && sentence_.at(word->begin - 2).spelled({"方", "ほう"}) &&
           end_with(word->begin, "よろしいかと", kThink, Inflection{.polite = true});
  }

  /// 遅れるかもしれません.
  bool possibility() {
    const Draft* verb = inside(&last_, {"かも"});
    return verb != nullptr && verb->is_verb() && verb->end < last_.begin &&
           last_.inflection.negative && !last_.inflection.past &&
           end_with(verb->end, "可能性が", kExist, Inflection{.polite = true});
  }

  bool ability() {
    if (subject_ == Kind::honoured && chain_.size() == 1 &&
        replace_main_verb(respectful_potential(last_.word)))
      return true;
    if (!is_one_of(last_.word.lemma, {"できる", "出来る"})) return false;
    if (subject_ == Kind::honoured)
      return before(1).pos == Pos::particle &&
             last_.set_word(last_.begin, word_named("おできになる"));
    return !last_.inflection.negative && before(2).surface == "こと" &&
           end_with(last_.begin, "可能", kBe);
  }

  bool act() {
    if (!chain_[0].is_verb()) return false;
    const Word verb = main_verb().first;
    if (is_one_of(verb.lemma, {"構う", "かまう"}) && before(1).is_particle("も") &&
        last_.inflection.negative)
      return end_with(last_.begin, "差し支え", kExist);
    // 気にする and 〜ようとする.
    if (subject_ == Kind::honoured && verb.lemma == "する" && chain_.size() == 1 &&
        before(2).spelled({"気", "う"}))
      return replace_main_verb(respectful_form(verb, false));
    // Courteous verbs need ます, and ありはしない has no する of its own.
    if (!may_lower() || !last_.is_verb() ||
        (verb.lemma == "する" &&
         (before(1).spelled({"は", "や"}) || before(1).surface.ends_with("ゃ"))))
      return false;
    const bool own = subject_ == Kind::own_side;
    // In その件は知りません, the topic is what is known.
    if (verb.lemma == "知る" && chain_.size() == 1 && last_.inflection.negative)
      return replace_main_verb(kThink);
    if (replace_progressive("おる") ||
        replace_auxiliary({"くる", "来る", "いく", "行く"}, "まいる"))
      return true;
    if (chain_.size() > 1) return false;
    if (is_one_of(verb.lemma, {"する", "いる", "行く", "来る", "くる"}) || !noun_of(verb).empty())
      return replace_main_verb(courteous_form(verb));
    if (is_idiom()) return false;
    if (const auto other = stand_in_for(verb.lemma, before(2).surface))
      return replace_main_verb(word_named(*other));
    static const WordList allowed("by_leave");
    return own && !last_.inflection.negative && allowed.has(verb.lemma) &&
           replace_main_verb(by_leave(verb));
  }

  bool state() {
    static const WordList formal_nouns("formal_nouns");
    if (last_.word.conjugation == Conjugation::aru)
      return !before(1).surface.ends_with("く") && !before(1).spelled({"て"}) &&
             last_.set_word(last_.begin, kExist);
    if (!last_.is_copula()) return false;
    if (before(1).pos != Pos::noun && !formal_nouns.has(before(1).surface)) {
      const bool guesses =
          last_.inflection.form == Form::volitional && !question_ && inside(&last_) != nullptr;
      return guesses && end_with(last_.begin, "こと", kBe);
    }
    if (question_ && (of_listener_ || before(2).pos == Pos::prefix)) return false;
    if (before(1).spelled({"ん", "もん", "みたい"}))
      return before(1).surface == "ん" && end_with(last_.begin - 1, "の", kBe);
    return end_with(last_.begin, "", kBe);
  }

  const Drafts& drafts_;
  Draft& last_;
  const Participants& who_;
  Kind subject_;
  bool of_listener_;
  bool question_;
};

}  // namespace

bool reword(const Sentence& sentence, Drafts& drafts, std::span<Draft> chain,
            const Participants& who, Actor actor) {
  return Rewording(sentence, drafts, chain, who, actor).apply();
}

void reword_pronouns(const Sentence& sentence, std::vector<Edit>& edits) {
  for (int at = 0; at < sentence.size(); ++at) {
    const Span span = sentence.extent(at, at + 1);
    if (sentence.at(at).detail != Detail::pronoun || !sentence.text.is_unbroken(span)) continue;
    if (const auto other = stand_in_for(sentence.at(at).surface))
      edits.push_back({sentence.text.source_of(span), std::string(*other)});
  }
}

}  // namespace teinei::rewriting
