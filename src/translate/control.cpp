#include "translate/control.h"

#include <algorithm>

#include "corpus/actor.h"
#include "teinei/error.h"
#include "translate/doubts.h"
#include "translate/numbers.h"

namespace teinei::translate {
namespace {

constexpr int kMostSearches = 5;

/// Whether the detection has no marker against `level`, which for Japanese is what `meets` says.
bool allows(const Detection& detection, Label level, bool japanese) {
  return meets(detection, level) || (!japanese && detection.label == Label::neutral);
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
  if (japanese_ && repairs_ && level == Label::formal && !backend_.honours_with_care())
    level = Label::polite;
  return {this, &sentence, {sentence.source, level}};
}

bool Controller::is_at_level(const Attempt& attempt, std::string_view text) const {
  const Label level = attempt.request.level;
  return level == Label::neutral ||
         allows(detector_->detect(text, attempt.sentence->source), level, japanese_);
}

void Controller::judge(Attempt& attempt, const std::vector<Candidate>& candidates) const {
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
             (missed || level_ != attempt.request.level)) {
    repair_japanese(attempt);
  } else if (missed && attempt.round < kMostSearches) {
    steer(attempt, candidates);
  }
}

void Controller::repair_japanese(Attempt& attempt) const {
  RewriteOptions options = RewriteOptions::to(level_);
  if (level_ == Label::polite) options.honorifics = HonorificChange::keep;
  if (level_ == Label::formal) options.actor = corpus::english_actor(attempt.sentence->source);
  options.reword = true;
  Rewrite rewritten = rewrite(attempt.sentence->translation, options);
  if (!rewritten.edits.empty()) {
    attempt.sentence->translation = std::move(rewritten.text);
    attempt.how = How::rewrite;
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
