#include <fmt/core.h>

#include "classifier/examples.h"
#include "commands.h"
#include "detect/languages.h"
#include "io/output_file.h"
#include "metrics/classification.h"
#include "outputs.h"
#include "teinei/error.h"

namespace teinei::cli {
namespace {

std::string as_table(const metrics::Classification& scores) {
  std::string table =
      fmt::format("{:<11}{:>9}{:>8}{:>7}{:>8}\n", "label", "precision", "recall", "F1", "lines");
  for (const auto& [label, score] : scores.classes()) {
    table += fmt::format("{:<11}{:>9.3f}{:>8.3f}{:>7.3f}{:>8}\n", label, score.precision(),
                         score.recall(), score.f1(), score.expected);
  }
  return table + fmt::format("accuracy {:.4f} on {} lines\n", scores.accuracy(), scores.total());
}

}  // namespace

int run(const TrainClassifierCommand& command) {
  const Input& input = command.input;
  require_fit_output(command.output, input.files);
  require_fit_output(command.output, command.test);
  std::vector<classifier::Example> examples;
  if (command.label_with) {
    const Detector rules({.method = *command.label_with, .threads = input.threads});
    examples = classifier::label_by_rules(input.files, input.encoding, rules);
  } else {
    examples = classifier::read_labelled(input.files, input.encoding);
  }
  if (command.drop_neutral) {
    const std::size_t dropped = std::erase_if(
        examples, [](const auto& example) { return example.label == to_string(Label::neutral); });
    fmt::print(stderr, "dropped {} neutral lines\n", dropped);
  }
  const auto test = command.test.empty() ? classifier::hold_out(examples)
                                         : classifier::read_labelled(command.test, input.encoding);
  classifier::TrainingOptions options = command.options;
  options.threads = input.threads;
  const Language& language = require_language(options.language);
  options.language = language.tag;
  if (command.scale == "style") options.features = classifier::FeatureSet::style;
  if (command.scale == "style" ? !language.has_style : language.tag != "ja") {
    throw Error(
        "classifiers are for Japanese address and for style; see --scale and `teinei languages`");
  }
  classifier::save(classifier::train(examples, options), command.output);
  fmt::print(stderr, "trained {} on {} lines\n", command.output, examples.size());

  const classifier::Classifier model(command.output);
  metrics::Classification scores;
  for (const auto& example : test)
    scores.add(example.label, model.labels()[model.predict(example.text)]);
  io::write_file("-", test.empty() ? "too few lines to hold any out; score it with --test\n"
                                   : as_table(scores));
  return 0;
}

}  // namespace teinei::cli
