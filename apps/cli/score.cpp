#include <fmt/core.h>

#include "commands.h"
#include "corpus/parallel_reader.h"
#include "io/output_file.h"
#include "json/results.h"

namespace teinei::cli {
namespace {

std::string as_table(const Score& score) {
  std::string table = fmt::format("{:<10}{:>8}{:>7}{:>7}", "reference", "lines", "BLEU", "chrF");
  if (!score.levels.empty()) table += fmt::format("{:>11}{:>8}{:>7}", "precision", "recall", "F1");
  table +=
      fmt::format("\n{:<10}{:>8}{:>7.1f}{:>7.1f}\n", "all", score.lines, score.bleu, score.chrf);
  for (const Score::Level& level : score.levels) {
    if (level.lines == 0) continue;
    table += fmt::format("{:<10}{:>8}{:>7.1f}{:>7.1f}{:>11.3f}{:>8.3f}{:>7.3f}\n",
                         to_string(level.label), level.lines, level.bleu, level.chrf,
                         level.precision, level.recall, level.f1);
  }
  if (const auto& matched = score.matched) {
    table += fmt::format("matched accuracy {:.1f}%, coverage {:.1f}%\n", 100 * matched->accuracy,
                         100 * matched->coverage);
  }
  if (const auto& test = score.against_baseline) {
    table += fmt::format(
        "BLEU against the baseline {:+.2f} (95% interval {:+.2f} to {:+.2f}), p = {:.3f}\n",
        test->difference, test->low, test->high, test->p);
  }
  return table;
}

}  // namespace

int run(const ScoreCommand& command) {
  const auto references = text::read_lines(command.reference, command.input.encoding);
  const auto read_aligned = [&](const std::string& path) {
    if (path.empty()) return std::vector<std::string>();
    auto lines = text::read_lines(path, command.input.encoding);
    if (lines.size() != references.size()) {
      throw corpus::unequal_lengths(path, lines.size(), command.reference, references.size());
    }
    return lines;
  };
  ScoreOptions options = command.options;
  options.threads = command.input.threads;
  options.contrary_references = read_aligned(command.contrary_reference);
  options.sources = read_aligned(command.source);
  options.baseline = read_aligned(command.baseline);
  const Score result = score(read_aligned(command.hypothesis), references, options);
  io::write_file("-", command.format == "json" ? json::dump(result) + "\n" : as_table(result));
  return 0;
}

}  // namespace teinei::cli
