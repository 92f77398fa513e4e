#include "teinei/score.h"

#include <fmt/core.h>
#include <unicode/uloc.h>

#include <algorithm>

#include "detect/languages.h"
#include "japanese/morphology.h"
#include "metrics/bootstrap.h"
#include "metrics/classification.h"
#include "metrics/matched_accuracy.h"
#include "metrics/tokenizer_13a.h"
#include "parallel/workers.h"
#include "teinei/detect.h"
#include "teinei/error.h"
#include "text/language_tag.h"

namespace teinei {
namespace {

using Lines = std::vector<std::string>;
using metrics::WordOverlap;

WordOverlap overlap_of(std::string_view hypothesis, std::string_view reference, bool japanese) {
  const auto words = [japanese](std::string_view line, std::string& spaced) {
    if (!japanese) return text::split_words(spaced = metrics::space_like_13a(line));
    for (const auto word : japanese::split_into_words(text::trim(line))) spaced.append(word) += ' ';
    return text::split_words(spaced);
  };
  std::string first;
  std::string second;
  return metrics::word_overlap(words(hypothesis, first), words(reference, second));
}

void validate(const Lines& hypotheses, const Lines& references, const ScoreOptions& options) {
  if (*uloc_getISO3Language(text::primary_language(options.language).c_str()) == '\0' ||
      options.language.empty()) {
    throw Error(
        fmt::format("unknown language '{}'; give a code such as ja or de", options.language));
  }
  if (references.empty()) throw Error("there are no lines to score; check the files");
  for (const Lines* lines :
       {&hypotheses, &options.contrary_references, &options.baseline, &options.sources}) {
    if (lines->size() != references.size() && (lines == &hypotheses || !lines->empty())) {
      throw Error(fmt::format("{} lines are given for {} references; they must match line by line",
                              lines->size(), references.size()));
    }
  }
  for (const Lines* lines : {&hypotheses, &references, &options.baseline}) {
    const auto tabular = std::ranges::count_if(*lines, [](const std::string& line) {
      return text::trim(line).find('\t') != std::string_view::npos ||
             line.starts_with("{\"text\":");
    });
    if (tabular > 1 && 10 * tabular > 9 * std::ssize(*lines))
      throw Error("the lines hold columns or JSON; give one translation a line, and nothing else");
  }
  std::string sample;
  for (std::size_t i = 0; i < std::min<std::size_t>(references.size(), 200); ++i)
    sample.append(references[i]) += '\n';
  // Only Japanese is parted into words in a way of its own.
  const Language* other = clearly_other_language(sample, options.language);
  if (other != nullptr && (other->tag == "ja" || text::primary_language(options.language) == "ja"))
    throw Error(fmt::format("the references are {}; check them and --lang", other->name));
  if (options.resamples < 1) throw Error("the bootstrap needs at least one resample");
}

Score::Matched match(const Lines& hypotheses, const Lines& wanted, const Lines& contrary,
                     bool japanese) {
  for (const Lines* lines : {&wanted, &contrary}) {
    if (std::ranges::all_of(
            *lines, [](const auto& line) { return metrics::without_marks(line) == line; })) {
      throw Error(
          "matched accuracy needs [F]…[/F] marks in both references; give the annotated files");
    }
  }
  metrics::MatchedAccuracy matched;
  for (std::size_t i = 0; i < hypotheses.size(); ++i) {
    matched.add(text::trim(hypotheses[i]), wanted[i], contrary[i], japanese);
  }
  return {matched.accuracy(), matched.coverage()};
}

struct LineFigures {
  metrics::CharacterOverlap characters;
  Label expected = Label::neutral;
  Label found = Label::neutral;
};

void add_totals(const std::vector<WordOverlap>& words, const std::vector<LineFigures>& lines,
                bool by_level, Score& score) {
  std::array<WordOverlap, kLabelNames.size()> word_sums;
  std::array<metrics::CharacterOverlap, kLabelNames.size()> character_sums;
  metrics::Classification levels;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const LineFigures& line = lines[i];
    word_sums.at(index_of(line.expected)) += words[i];
    character_sums.at(index_of(line.expected)) += line.characters;
    if (line.expected != Label::neutral)
      levels.add(to_string(line.expected), to_string(line.found));
  }
  for (const Label label : kLevels) {
    const std::size_t index = index_of(label);
    const metrics::ClassScore level = levels.of(to_string(label));
    if (by_level) {
      score.levels.push_back({label, level.expected, metrics::bleu(word_sums.at(index)),
                              metrics::chrf(character_sums.at(index)), level.precision(),
                              level.recall(), level.f1()});
    }
    word_sums[0] += word_sums.at(index);
    character_sums[0] += character_sums.at(index);
  }
  score.bleu = metrics::bleu(word_sums[0]);
  score.chrf = metrics::chrf(character_sums[0]);
}

}  // namespace

Score score(const Lines& hypotheses, const Lines& references, const ScoreOptions& options) {
  validate(hypotheses, references, options);
  const bool japanese = text::primary_language(options.language) == "ja";
  std::optional<Detector> detector;
  const Language* language = find_language(options.language);
  if (language != nullptr && !language->levels.empty())
    detector.emplace(DetectOptions{.language = options.language});

  std::vector<WordOverlap> words(references.size());
  std::vector<WordOverlap> baseline(options.baseline.size());
  std::vector<LineFigures> lines(references.size());
  parallel::for_each_index(references.size(), options.threads, [&](std::size_t i) {
    const std::string reference = metrics::without_marks(references[i]);
    words[i] = overlap_of(hypotheses[i], reference, japanese);
    if (!baseline.empty()) baseline[i] = overlap_of(options.baseline[i], reference, japanese);
    lines[i].characters = metrics::character_overlap(hypotheses[i], reference);
    if (!detector) return;
    const std::string_view source =
        options.sources.empty() ? "" : std::string_view(options.sources[i]);
    lines[i].expected = detector->detect(reference, source).label;
    lines[i].found = detector->detect(hypotheses[i], source).label;
  });

  Score result{.lines = references.size()};
  add_totals(words, lines, detector.has_value(), result);
  if (!options.contrary_references.empty()) {
    result.matched = match(hypotheses, references, options.contrary_references, japanese);
  }
  if (!baseline.empty()) {
    result.against_baseline =
        metrics::compare_bleu(words, baseline, options.resamples, options.threads);
  }
  return result;
}

}  // namespace teinei
