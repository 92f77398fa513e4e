#include "translate/control.h"

#include <algorithm>

#include "corpus/actor.h"
#include "teinei/error.h"
#include "text/unicode.h"
#include "translate/doubts.h"

namespace teinei::translate {
namespace {

constexpr int kMostSearches = 5;

/// Whether the detection has no marker against `level`, which for Japanese is what `meets` says.
bool allows(const Detection& detection, Label level, bool japanese) {
  return meets(detection, level) || (!japanese && detection.label == Label::neutral);
}

/// The last words of a sentence without honorifics, ending or particles: 買った, of
/// お買いになったんですか。
std::string bare_predicate(const std::string& sentence) {
  constexpr int kCharacters = 3;
  const std::string plain = rewrite(sentence, RewriteOptions::to(Label::informal)).text;
  std::string_view end = plain;
  while (!end.empty() &&
         std::u32string_view(U"。？！?!よねかのんだがな").find(text::last_code_point(end)) !=
             std::u32string_view::npos)
    end = text::drop_last_code_point(end);
  std::string_view before = end;
  for (int i = 0; i < kCharacters && !before.empty(); ++i)
    before = text::drop_last_code_point(before);
  return std::string(end.substr(before.size()));
}

}  // namespace

Controller::Controller(const Backend& backend, const TranslateOptions& options)
    : backend_(backend),
      language_(find_language(backend.language())),
      level_(options.formality),
      repairs_(options.control == Control::full),
      japanese_(language_ != nullptr && language_->tag == "ja") {
  if (language_ != nullptr && !language_->levels.empty()) {
    detector_.emplace(DetectOptions{std::string(language_->tag)});
    if (language_->levels.size() == 2 && level_ == Label::polite) level_ = Label::formal;
  } else if (level_ != Label::neutral) {
    throw Error(
        "Teinei knows no levels in the model's language; name it with --lang, or leave out "
        "--formality");
  }
  if (!repairs_ && level_ != Label::neutral && !backend.takes_levels())
    throw Error("the model has no tags; leave out --control tag");
}

Attempt Controller::begin(Sentence& sentence) const {
  Label level = sentence.fragment && japanese_ ? Label::neutral : level_;
  // The formal tag forces honorifics where nobody can be honoured; the rewriter knows where to
  // stop.
  if (japanese_ && repairs_ && level == Label::formal) level = Label::polite;
  return {&sentence, {sentence.source, level}};
}

bool Controller::is_at_level(const Attempt& attempt, std::string_view text) const {
  const Label level = attempt.request.level;
  return level == Label::neutral ||
         allows(detector_->detect(text, attempt.sentence->source), level, japanese_);
}

void Controller::judge(Attempt& attempt, const std::vector<Candidate>& candidates) const {
  if (japanese_ && repairs_ && attempt.request.level == Label::formal)
    return take_formal(attempt, candidates);
  Sentence& sentence = *attempt.sentence;
  // Lower is better: sound before broken, then at the level before not, then the model's order.
  std::optional<std::pair<std::ptrdiff_t, bool>> least;
  const Candidate* best = nullptr;
  std::vector<Doubt> doubts;
  for (const Candidate& candidate : candidates) {
    std::vector<Doubt> found = doubts_of(sentence, candidate, japanese_ ? "ja" : "");
    const std::pair faults(std::ssize(found) - std::ranges::count(found, Doubt::low_confidence),
                           repairs_ && !is_at_level(attempt, candidate.text));
    if (!least || faults < *least)
      std::tie(least, best, doubts) = std::tuple(faults, &candidate, std::move(found));
    if (!repairs_ || *least == std::pair<std::ptrdiff_t, bool>(0, false)) break;
  }
  const bool steered = !attempt.request.avoid.empty();
  const bool missed = least->second;
  // A steered search that still misses has only made the sentence worse.
  if (!steered || !missed) {
    sentence.translation = best->text;
    attempt.doubts = doubts;
    attempt.how = backend_.takes_levels() && level_ != Label::neutral ? How::tag : How::none;
    if (steered ||
        (!missed && best != candidates.data() && !is_at_level(attempt, candidates[0].text)))
      attempt.how = How::search;
  }
  attempt.again = false;
  if (!repairs_) return;
  if (++attempt.round == 1 && std::ranges::count(doubts, Doubt::number) > 0 &&
      stand_in_for_lost_numbers(sentence, best->text)) {
    attempt.request.source = sentence.source;
    attempt.again = true;
  } else if (japanese_ && attempt.request.level != Label::neutral &&
             (missed || level_ == Label::formal)) {
    repair_japanese(attempt);
  } else if (missed && attempt.round < kMostSearches) {
    steer(attempt, candidates);
  }
}

void Controller::repair_japanese(Attempt& attempt) const {
  RewriteOptions options = RewriteOptions::to(level_);
  if (level_ == Label::polite) options.honorifics = HonorificChange::keep;
  if (level_ == Label::formal) options.actor = corpus::english_actor(attempt.sentence->source);
  Rewrite rewritten = rewrite(attempt.sentence->translation, options);
  if (!rewritten.edits.empty()) {
    attempt.sentence->translation = std::move(rewritten.text);
    attempt.how = How::rewrite;
  }
  if (level_ != Label::formal || !backend_.takes_levels() ||
      !corpus::involves_speaker_or_reader(attempt.sentence->source))
    return;
  attempt.request.level = Label::formal;
  attempt.again = !is_at_level(attempt, attempt.sentence->translation);
}

/// The model may know a formal wording that the rules do not. It must come down to the polite
/// sentence's predicate, and honour the right person.
void Controller::take_formal(Attempt& attempt, const std::vector<Candidate>& candidates) const {
  attempt.again = false;
  const std::string predicate = bare_predicate(attempt.sentence->translation);
  const Actor actor = corpus::english_actor(attempt.sentence->source);
  for (const Candidate& candidate : candidates) {
    // The rules have put いたす wherever it fits; the model also puts it after any stem: 送いたす.
    const bool courteous = candidate.text.find("いたし") != std::string::npos ||
                           candidate.text.find("致し") != std::string::npos;
    if (courteous || bare_predicate(candidate.text) != predicate) continue;
    const Detection detection = detector_->detect(candidate.text);
    const bool respectful = std::ranges::count(detection.sentences, Honorific::respectful,
                                               &SentenceDetection::honorific) > 0;
    const bool right_person =
        actor == Actor::addressee
            ? respectful || candidate.text.find("ござい") != std::string::npos ||
                  candidate.text.find("いただ") != std::string::npos
            : !respectful ||
                  (actor == Actor::unknown && candidate.text.find("ください") != std::string::npos);
    if (!right_person || !meets(detection, Label::formal) ||
        !doubts_of(*attempt.sentence, candidate, "ja").empty())
      continue;
    attempt.sentence->translation = candidate.text;
    attempt.doubts.clear();
    attempt.how = &candidate == candidates.data() ? How::tag : How::search;
    return;
  }
}

void Controller::steer(Attempt& attempt, const std::vector<Candidate>& candidates) const {
  std::vector<std::string>& avoid = attempt.request.avoid;
  for (const Candidate& candidate : candidates) {
    for (const Evidence& marker :
         detector_->detect(candidate.text, attempt.sentence->source).evidence) {
      const std::string word(marker.span.of(candidate.text));
      if (marker.label == level_ || std::ranges::count(avoid, word) > 0) continue;
      avoid.push_back(word);
      attempt.again = true;
    }
  }
}

void Controller::assess(Translation& translation, std::string_view source) const {
  if (!detector_) return;
  const Detection detection = detector_->detect(translation.text, source);
  translation.label = detection.label;
  translation.met =
      level_ == Label::neutral || translation.text.empty() || allows(detection, level_, japanese_);
}

}  // namespace teinei::translate
