#include <algorithm>
#include <span>

#include "japanese/honorifics.h"
#include "japanese/lexicon.h"
#include "rewrite/actors.h"
#include "rewrite/honorific_forms.h"
#include "rewrite/honorifics.h"
#include "rewrite/reword.h"
#include "rewrite/verb_chain.h"

namespace teinei::rewriting {
namespace {

using japanese::word_named;
using japanese::WordList;
using Kind = Party::Kind;

constexpr std::string_view kUnknownActor = "the actor is unknown";
constexpr std::string_view kNoneFits = "no honorific fits";

/// A verb chain and who does it.
class Clause : VerbChain {
 public:
  Clause(const Sentence& sentence, std::span<Draft> chain, Participants who, bool polite)
      : VerbChain(sentence, chain), who_(who), polite_(polite) {}

  [[nodiscard]] const Participants& who() const { return who_; }

  /// Who acts where the sentence names no one: requests and questions ask about the addressee;
  /// wishes, offers and opinions are the speaker's.
  void assume_actor(const RewriteOptions& options, bool question) {
    const Draft& last = chain_.back();
    if (last.request) {
      who_.subject = {Kind::honoured};
      return;
    }
    // In 彼は来ると思います, the topic belongs to the thought and the speaker thinks it.
    const bool opines =
        polite_ && !question && options.honor.empty() && last.word.lemma == "思う" &&
        last.inflection == Inflection{.polite = true} &&
        sentence_.at(last.begin - 1).surface == "と" && last.honorific->kind == Honorific::none;
    // Whoever the sentence is about, お願いします is the speaker's.
    if (opines || (!question && main_verb().first.lemma == "お願いする" &&
                   who_.subject.kind == Kind::unnamed))
      who_.subject = {Kind::own_side};
    // In 先生は魚が好きです, the topic is the one who likes.
    if (last.is_copula() &&
        sentence_.at(last.begin - 1)
            .spelled({"好き", "大好き", "嫌い", "大嫌い", "得意", "苦手", "上手"})) {
      if (who_.topic.kind == Kind::honoured) who_.subject = who_.topic;
      const bool names_nobody =
          who_.subject.kind == Kind::thing &&
          (who_.topic.kind == Kind::thing || who_.topic.kind == Kind::unnamed);
      if (question && names_nobody && options.honor.empty()) who_.subject = {Kind::honoured};
    }
    // In その本は読みましたか, the topic is what is read.
    static const WordList only_people("only_people");
    const bool topic_is_object =
        who_.topic.kind == Kind::thing && only_people.has(chain_[0].word.lemma) &&
        (chain_.size() == 1 || chain_[1].word.lemma == "いる") &&
        std::ranges::none_of(sentence_.tokens,
                             [](const Token& token) { return token.is_particle("が"); });
    if ((who_.carried || topic_is_object) && who_.subject.kind == Kind::thing &&
        options.actor != Actor::unknown)
      who_.subject = {};
    if (who_.subject.kind != Kind::unnamed) return;
    const bool wishes =
        std::ranges::any_of(chain_, [](const Draft& draft) { return draft.word.lemma == "たい"; });
    const bool offers = last.is_verb() && last.inflection.form == Form::volitional;
    const bool asks_leave = sentence_.at(last.end).surface == "も";
    static const WordList human_acts("human_acts");
    const Word verb = main_verb().first;
    const bool at_will = last.inflection.form == Form::finite && chain_[0].is_verb() &&
                         !is_involuntary(verb.lemma) &&
                         (!who_.thing.empty() || human_acts.has(verb.lemma) ||
                          humble_form(verb).value_or(Word()).conjugation != Conjugation::none);
    if (offers ? question : (!question && (wishes || chain_[0].word.lemma == "思う"))) {
      who_.subject = {Kind::own_side};
      offers_ = offers;
    } else if ((options.actor == Actor::speaker && !offers) ||
               (is_one_of(verb.lemma, {"もらう", "貰う"}) && who_.object.kind == Kind::honoured &&
                !question && options.actor == Actor::unknown)) {
      who_.subject = {Kind::own_side};
    } else if (options.actor == Actor::addressee ||
               (question && at_will && !asks_leave && options.honor.empty())) {
      who_.subject = {Kind::honoured};
    }
  }

  [[nodiscard]] Honorific due() const {
    const bool object_higher =
        who_.object.kind == Kind::honoured &&
        (who_.subject.kind != Kind::honoured || who_.object.rank > who_.subject.rank);
    if (who_.subject.kind == Kind::honoured && !(object_higher && !chain_.back().request))
      return Honorific::respectful;
    const bool person = who_.subject.kind != Kind::thing && who_.subject.kind != Kind::unnamed;
    return who_.subject.kind == Kind::own_side || (person && object_higher) ? Honorific::humble
                                                                            : Honorific::none;
  }

  /// Removes an honorific that contradicts the people named. Returns whether one is left.
  bool mend() {
    for (std::size_t i = chain_.size(); i-- > 0;) {
      const japanese::HonorificUse& use = *chain_[i].honorific;
      if (use.kind == Honorific::none) continue;
      const bool courteous =
          use.kind == Honorific::humble && polite_ && who_.subject.kind != Kind::honoured;
      const bool named = who_.subject.kind != Kind::unnamed && who_.subject.kind != Kind::thing;
      if (use.kind == due() || courteous || !named || japanese::follows_te(sentence_, use.begin) ||
          !remove_honorific(sentence_, chain_[i])) {
        return true;
      }
      while (chain_[0].end > chain_[i].begin && i > 0) {
        chain_ = chain_.subspan(1);
        --i;
      }
      return false;
    }
    return false;
  }

  std::string_view raise() {
    if (raise_favour()) return {};
    if (is_idiom() || (chain_.size() > 1 && is_one_of(chain_[1].word.lemma, {"れる", "られる"}) &&
                       due() == Honorific::respectful)) {
      return kNoneFits;
    }
    const Honorific kind = due();
    if (chain_[0].is_verb() && kind != Honorific::none &&
        chain_[0].word.conjugation != Conjugation::aru) {
      return (kind == Honorific::respectful ? raise_subject() : lower_subject()) ? "" : kNoneFits;
    }
    if (raise_state()) return {};
    return who_.subject.kind == Kind::unnamed && chain_[0].is_verb() ? kUnknownActor : kNoneFits;
  }

 private:
  /// Asking for a favour honours whoever does it.
  bool raise_favour() {
    const bool subjectless = who_.subject.kind == Kind::unnamed || who_.subject.kind == Kind::thing;
    if (who_.object.kind == Kind::other_person && !sentence_.question) return false;
    if (who_.subject.kind != Kind::other_person &&
        replace_auxiliary({"もらえる", "貰える"}, "いただける"))
      return true;
    if ((subjectless || who_.subject.kind == Kind::own_side) &&
        who_.object.kind != Kind::own_side && replace_auxiliary({"もらう", "貰う"}, "いただく")) {
      return true;
    }
    if ((who_.subject.kind == Kind::unnamed || who_.subject.kind == Kind::honoured) &&
        !chain_.back().request) {
      Draft* gives = auxiliary({"くれる"});
      return gives != nullptr && gives->inflection.form != Form::imperative &&
             gives->set_word(gives->begin, word_named("くださる"));
    }
    return false;
  }

  bool know(std::string_view replacement, Conjugation conjugation) {
    if (chain_.size() < 2 || chain_[0].word.lemma != "知る" ||
        !is_one_of(chain_[1].word.lemma, {"いる"}))
      return false;
    return chain_[1].inflection.form == Form::finite &&
           chain_[1].set_word(chain_[0].begin, {std::string(replacement), conjugation});
  }

  bool raise_subject() {
    const Draft& last = chain_.back();
    if (last.is_verb() && last.inflection.form == Form::volitional) return false;
    if (polite_ && chain_.size() == 2 && chain_[1].inflection.polite &&
        !chain_[1].inflection.negative && know("だ", Conjugation::copula)) {
      chain_[1].lead = "ご存じ";
      return true;
    }
    if (replace_progressive("いらっしゃる")) return true;
    if (replace_auxiliary({"くる", "来る", "いく", "行く"}, "いらっしゃる")) return true;
    return replace_main_verb(
        respectful_form(main_verb().first, chain_[0].request && !chain_[0].inflection.negative));
  }

  bool lower_subject() {
    static const WordList for_addressee("for_addressee");
    static const WordList documents("documents");
    const Word verb = main_verb().first;
    const bool own = who_.subject.kind == Kind::own_side;
    if (polite_ && own && know("存じておる", Conjugation::godan)) return true;
    const std::string_view noun = noun_of(verb);
    const bool for_listener = own && who_.object.kind != Kind::other_person &&
                              who_.object.kind != Kind::own_side &&
                              (offers_ || (for_addressee.has(noun.empty() ? verb.lemma : noun) &&
                                           (who_.thing.empty() || documents.has(who_.thing))));
    const bool reads = is_one_of(verb.lemma, {"見る", "読む", "聞く"}) && documents.has(who_.thing);
    const bool moves = is_one_of(
        verb.lemma, {"行く", "来る", "いく", "くる", "見る", "読む", "聞く", "言う", "飲む"});
    const bool directed =
        who_.object.kind == Kind::honoured || (own && reads) || (for_listener && !moves);
    const bool wishes = chain_.size() > 1 && chain_[1].word.lemma == "たい" && verb.lemma != "いる";
    const bool ends_politely =
        polite_ && own &&
        (wishes ||
         (chain_.back().is_verb() && !is_one_of(chain_.back().word.lemma, {"やる", "くれる"})));
    const bool humbled = directed && replace_main_verb(humble_form(verb));
    if (!ends_politely) return humbled;
    if (replace_progressive("おる") || humbled) return true;
    if (replace_auxiliary({"くる", "来る", "いく", "行く"}, "まいる")) return true;
    // 存じます needs what is thought, and いただきます an act that went well.
    if (verb.lemma == "思う" &&
        (chain_.size() > 1 || chain_[0].inflection.past || chain_[0].inflection.negative))
      return false;
    return replace_main_verb(courteous_form(verb));
  }

  /// ございます, でございます and でいらっしゃいます.
  bool raise_state() {
    Draft& last = chain_.back();
    const Predicate& predicate = sentence_.predicates[last.index];
    if (!polite_ || last.inflection.form != Form::finite || predicate.role == Role::modifier ||
        predicate.role == Role::quoted)
      return false;
    const Token& before = sentence_.at(last.begin - 1);
    static const WordList addressee("addressee");
    const bool honoured =
        who_.subject.kind == Kind::honoured ||
        (last.is_copula() && addressee.has(before.surface) && before.detail == Detail::pronoun);
    if (last.word.conjugation == Conjugation::aru) {
      return !honoured && !japanese::follows_te(sentence_, last.begin) &&
             !before.surface.ends_with("く") && last.inflection.polite &&
             last.set_word(last.begin, word_named("ござる"));
    }
    const bool of_noun = before.pos == Pos::noun &&
                         !before.spelled({"ん", "の", "そう", "よう", "みたい", "はず", "わけ",
                                          "もの", "もん", "べき", "つもり", "ところ", "ほど"});
    // What is asked with no subject is usually about the addressee.
    const bool unsure = who_.subject.kind == Kind::unnamed && asks(sentence_, predicate);
    if (!last.is_copula() || !of_noun || unsure || !last.inflection.polite || last.literal)
      return false;
    return last.set_word(last.begin,
                         {honoured ? "でいらっしゃる" : "でござる", Conjugation::nasaru});
  }

  Participants who_;
  bool polite_;
  bool offers_ = false;
};

/// The verb before のです is the sentence's real predicate.
bool is_explained(const Sentence& sentence, const Predicate& predicate) {
  return predicate.inflection.form == Form::finite &&
         sentence.at(predicate.end).spelled({"の", "ん"}) &&
         sentence.at(predicate.end + 1).conjugation == Conjugation::copula &&
         sentence.at(predicate.end + 1).surface != "で";
}

/// So is the verb before an ending such as べきです or てもいいです.
bool is_framed(const Sentence& sentence, const Predicate& predicate) {
  static const WordList frames("frames");
  if (predicate.kind != Predicate::Kind::verb ||
      sentence.predicates.back().head > predicate.end + 3)
    return false;
  if (sentence.at(predicate.end + 1).spelled({"な", "に"})) return false;
  return frames.has(sentence.at(predicate.end).surface) ||
         frames.has(sentence.spelling(predicate.end, std::min(predicate.end + 2, sentence.size())));
}

}  // namespace

std::string_view add_honorifics(const Sentence& sentence, Drafts& drafts,
                                const RewriteOptions& options, bool polite, bool mend) {
  const auto participants = find_participants(sentence, options);
  std::string_view reason = kNoneFits;
  bool raised = false;
  for (std::size_t first = 0, end = 0; first < drafts.size(); first = end) {
    const auto goes_on = [&](std::size_t i) {
      if (i + 1 == drafts.size()) return false;
      const japanese::HonorificUse& next = *drafts[i + 1].honorific;
      return sentence.predicates[drafts[i].index].role == Role::continued ||
             (next.kind != Honorific::none && next.begin <= drafts[i].begin);
    };
    while (goes_on(end)) ++end;
    const std::span chain(&drafts[first], ++end - first);
    const Predicate& last = sentence.predicates[chain.back().index];
    const bool framed = options.reword && is_framed(sentence, last);
    const bool explained = framed || is_explained(sentence, last);
    const bool reported =
        last.role == Role::quoted && !last.inflection.polite && !options.honor.empty();
    const bool outer =
        last.role == Role::main || last.role == Role::run_on || last.role == Role::clause;
    if (!(outer || explained || reported || (mend && last.role == Role::quoted)) ||
        last.phrase != nullptr)
      continue;

    const bool ends_politely = polite && chain.back().inflection.polite;
    Clause clause(sentence, chain, participants[chain.back().index], ends_politely);
    clause.assume_actor(options, asks(sentence, explained ? sentence.predicates.back() : last));
    if (framed && clause.due() != Honorific::respectful) continue;
    const bool has_honorific = std::ranges::any_of(
        chain, [&](const Draft& draft) { return draft.honorific->kind != Honorific::none; });
    if (has_honorific && (!mend || clause.mend())) {
      raised = true;
    } else if (const std::string_view why = clause.raise(); why.empty()) {
      raised = true;
    } else if (reason != kUnknownActor) {
      reason = why;
    }
    if (!raised && options.reword && ends_politely && end == drafts.size())
      raised = reword(sentence, drafts, chain, clause.who(), options.actor);
  }
  return raised ? "" : reason;
}

}  // namespace teinei::rewriting
