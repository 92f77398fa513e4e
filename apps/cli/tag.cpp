#include <fmt/core.h>

#include <algorithm>

#include "commands.h"
#include "corpus/tagger.h"
#include "detect/languages.h"
#include "io/output_file.h"
#include "io/progress.h"
#include "outputs.h"
#include "tables.h"

namespace teinei::cli {
namespace {

std::string as_cell(std::string text) {
  std::ranges::replace(text, '\t', ' ');
  return text;
}

}  // namespace

int run(const TagCommand& command) {
  const Detector detector(command.options);
  if (command.augment && require_language(command.options.language).tag != "ja")
    throw Error("--augment rewrites only Japanese");
  for (std::size_t i = 0; i < command.output.size(); ++i) {
    std::vector<std::string> others = command.input.files;
    // Tagging in place loses nothing.
    if (others.size() == command.output.size())
      others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
    if (i > 0) others.push_back(command.output[0]);
    require_fit_output(command.output[i], others);
  }
  corpus::ParallelReader reader(command.input.files, command.input.encoding);
  io::OutputFile first(command.output.at(0));
  std::optional<io::OutputFile> second;
  if (command.output.size() == 2) second.emplace(command.output[1]);
  io::Progress progress("pairs");
  const auto counts = corpus::tag_corpus(
      reader, detector, require_language(command.options.language), command.augment,
      command.input.threads, [&](const std::vector<corpus::Pair>& pairs) {
        progress.clear_for_output();
        for (const corpus::Pair& pair : pairs) {
          if (second) {
            first.write(pair.source + '\n');
            second->write(pair.target + '\n');
          } else if (pair.source.empty() && pair.target.empty() && pair.rest.empty()) {
            first.write("\n");
          } else {
            first.write(as_cell(pair.source) + '\t' + as_cell(pair.target) + pair.rest + '\n');
          }
        }
        progress.advance(pairs.size());
      });
  if (second) second->flush();
  first.commit();
  if (second) second->commit();
  progress.clear();
  Counts by_name;
  for (std::size_t i = 0; i < counts.size(); ++i) by_name[kLabelNames.at(i)] = counts.at(i);
  fmt::print(
      stderr, "{}",
      distribution_table(address_labels(require_language(command.options.language)), by_name));
  return 0;
}

}  // namespace teinei::cli
