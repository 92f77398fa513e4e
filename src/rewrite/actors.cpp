#include "rewrite/actors.h"

#include <algorithm>
#include <functional>

#include "japanese/lexicon.h"
#include "rewrite/draft.h"

namespace teinei::rewriting {
namespace {

using japanese::WordList;
using Kind = Party::Kind;
using Names = std::vector<std::string>;

int phrase_start(const Sentence& sentence, int end) {
  while (sentence.at(end - 1).pos == Pos::noun || sentence.at(end - 1).pos == Pos::prefix) --end;
  return end;
}

/// Whether some tail of the noun phrase is listed: 明日私 is a date and a person.
bool ends_in(const Sentence& sentence, int begin, int end, const WordList& list) {
  for (int from = begin; from < end; ++from) {
    const bool after_break = from == begin || sentence.at(from - 1).detail == Detail::adverbial;
    if (after_break && list.has(sentence.spelling(from, end))) return true;
  }
  return false;
}

int rank_among(const Sentence& sentence, int begin, int end, const Names& honor) {
  static const WordList titles("titles");
  const std::string_view phrase = sentence.spelling(begin, end);
  for (auto name = honor.rbegin(); name != honor.rend(); ++name) {
    for (int from = begin; from < end; ++from) {
      const std::string_view rest = phrase.substr(sentence.spelling(begin, from).size());
      if (rest == *name || (rest.starts_with(*name) && titles.has(rest.substr(name->size())))) {
        return static_cast<int>(honor.rend() - name);
      }
    }
  }
  return 0;
}

/// The noun phrase that ends before token `end`.
Party party_before(const Sentence& sentence, int end, const RewriteOptions& options) {
  static const WordList own_side("own_side");
  static const WordList own_family("own_family");
  static const WordList own_group("own_group");
  static const WordList addressee("addressee");
  static const WordList titles("titles");
  if (sentence.at(end - 1).spelled({"など", "だけ", "と", "なんて"})) --end;
  const int begin = phrase_start(sentence, end);
  if (begin == end) return {};
  if (const int rank = rank_among(sentence, begin, end, options.honor))
    return {Kind::honoured, rank};
  if (ends_in(sentence, begin, end, own_side)) return {Kind::own_side};
  const bool owned = sentence.at(begin - 1).is_particle("の");
  const int owner = phrase_start(sentence, begin - 1);
  const bool mine = owned && ends_in(sentence, owner, begin - 1, own_side);
  if (ends_in(sentence, begin, end, own_family))
    return {!owned || mine ? Kind::own_side : Kind::other_person};
  if (end - begin > 1 && sentence.at(end - 1).spelled({"たち", "達", "方", "がた"})) --end;
  const Token& last = sentence.at(end - 1);
  const bool titled = titles.has(last.surface) || ends_in(sentence, begin, end, titles) ||
                      (last.surface.ends_with("さん") && last.surface != "たくさん") ||
                      last.surface.ends_with("様");
  const bool named = last.detail == Detail::person || last.detail == Detail::proper;
  if (owned && (titled || named) &&
      (ends_in(sentence, owner, begin - 1, own_group) ||
       (mine && last.surface.ends_with("さん")))) {
    return {Kind::own_side};
  }
  if (ends_in(sentence, begin, end, addressee) ||
      (titled && !last.spelled({"模様", "同様", "仕様", "多様", "文様", "有様"}))) {
    return {options.honor.empty() ? Kind::honoured : Kind::other_person};
  }
  const bool outsider =
      last.detail == Detail::person || last.spelled({"彼", "彼女", "彼ら", "彼等", "氏"});
  if (outsider && options.reword && options.honor.empty()) return {Kind::honoured, -1};
  return {named || last.spelled({"彼", "彼女", "彼ら", "人", "友達", "友人", "君", "ちゃん", "氏",
                                 "子供", "林", "森"})
              ? Kind::other_person
              : Kind::thing};
}

/// An object, or its owner if that is honoured: 先生の鞄.
Party object_before(const Sentence& sentence, int end, const RewriteOptions& options) {
  const Party party = party_before(sentence, end, options);
  const int begin = phrase_start(sentence, end);
  if (party.kind != Kind::thing || !sentence.at(begin - 1).is_particle("の")) return party;
  const Party owner = party_before(sentence, begin - 1, options);
  return owner.kind == Kind::honoured && owner.rank >= 0 ? owner : party;
}

struct Argument {
  Party party;
  int particle;
  bool subject;
};

int weight(const Party& party) {
  if (party.kind == Kind::honoured) return 4 + party.rank;
  return party.kind == Kind::other_person || party.kind == Kind::own_side
             ? 2
             : static_cast<int>(party.kind == Kind::thing);
}

/// Hands each predicate the arguments before it, innermost clause first.
class ClauseReader {
 public:
  ClauseReader(const Sentence& sentence, const RewriteOptions& options)
      : sentence_(sentence), options_(options) {}

  Participants read(const Predicate& predicate) {
    for (; at_ < predicate.head; ++at_) read_particle();
    const bool outermost = predicate.role == Role::main;
    const bool is_verb = predicate.kind == Predicate::Kind::verb;
    // An attributive adjective takes no argument from the verb after it.
    if (!is_verb && predicate.role == Role::modifier &&
        !sentence_.at(predicate.head - 1).is_particle("が"))
      return {};
    auto first =
        std::ranges::find_if(pending_.rbegin(), pending_.rend(), &Argument::subject).base();
    Participants found;
    const bool has_subject = first != pending_.begin();
    if (has_subject) found.subject = (--first)->party;
    // An object may come before its subject.
    if (outermost || (predicate.role == Role::quoted &&
                      std::none_of(pending_.begin(), first, std::mem_fn(&Argument::subject)))) {
      first = pending_.begin();
    }
    for (auto argument = first; argument != pending_.end(); ++argument) {
      if (argument->subject) continue;
      if (weight(argument->party) > weight(found.object)) found.object = argument->party;
      if (sentence_.at(argument->particle).surface == "を")
        found.thing = sentence_.at(argument->particle - 1).surface;
    }
    pending_.erase(first, pending_.end());
    if (!has_subject) found.subject = topic_.kind != Kind::unnamed ? topic_ : carried_;
    found.topic = topic_;
    after_contrast_ = predicate.role == Role::clause && sentence_.at(predicate.end).surface == "が";
    found.carried = !has_subject && topic_.kind == Kind::unnamed;
    // Whoever was named may go on acting, so only a report and a て clause pass their subject on.
    const bool passes_on = predicate.role == Role::quoted || predicate.inflection.form == Form::te;
    if (has_subject && predicate.role != Role::continued) {
      carried_ = passes_on && topic_.kind == Kind::unnamed && found.subject.kind != Kind::thing
                     ? found.subject
                     : Party{Kind::thing};
      // In 彼が来ると思った, either he or the speaker thought so.
      if (predicate.role == Role::quoted && carried_.rank < 0) carried_ = {Kind::other_person};
    }
    return found;
  }

 private:
  void read_particle() {
    const Token& token = sentence_.at(at_);
    if (token.pos != Pos::particle || token.detail == Detail::conjunctive) return;
    if (token.spelled({"は", "も", "って"})) {
      const Party party = party_before(sentence_, at_, options_);
      const Detail noun = sentence_.at(at_ - 1).detail;
      const bool is_time = noun == Detail::adverbial || noun == Detail::number;
      // After a person, a thing with は is an object: 私は肉は食べない.
      if (!is_time && party.kind != Kind::unnamed &&
          (party.kind != Kind::thing || topic_.kind == Kind::unnamed || after_contrast_))
        topic_ = party;
    } else if (token.surface == "が") {
      const Party party = party_before(sentence_, at_, options_);
      pending_.push_back({party.kind == Kind::unnamed ? Party{Kind::thing} : party, at_, true});
    } else if (token.spelled({"を", "に", "へ", "から", "と"}) &&
               !sentence_.at(at_ + 1).spelled({"一緒", "いっしょ"})) {
      pending_.push_back({object_before(sentence_, at_, options_), at_, false});
    }
  }

  const Sentence& sentence_;
  const RewriteOptions& options_;
  int at_ = 0;
  std::vector<Argument> pending_;
  Party topic_;
  /// In 彼は開けたが、部屋は空だった, a thing does become the topic.
  bool after_contrast_ = false;
  Party carried_;
};

}  // namespace

std::vector<Participants> find_participants(const Sentence& sentence,
                                            const RewriteOptions& options) {
  const auto& predicates = sentence.predicates;
  // The stem in お読みになる is a predicate inside an honorific.
  const auto goes_on = [&](std::size_t i) {
    if (i + 1 == predicates.size()) return false;
    const japanese::HonorificUse& next = predicates[i + 1].honorific;
    return predicates[i].role == Role::continued ||
           (next.kind != Honorific::none && next.begin <= predicates[i].head);
  };
  ClauseReader reader(sentence, options);
  std::vector<Participants> found;
  while (found.size() < predicates.size()) {
    const Predicate& first = predicates[found.size()];
    std::size_t last = found.size();
    while (goes_on(last)) ++last;
    Predicate chain = predicates[last];
    chain.head = first.honorific.kind != Honorific::none ? first.honorific.begin : first.head;
    chain.kind = first.kind;
    found.resize(last + 1, reader.read(chain));
  }
  return found;
}

}  // namespace teinei::rewriting
