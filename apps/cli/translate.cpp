#include <fmt/core.h>

#include "commands.h"
#include "json/results.h"
#include "line_stream.h"

namespace teinei::cli {

int run(const TranslateCommand& command) {
  ModelOptions model = command.model;
  model.threads = command.input.threads;
  const Translator translator(model);
  std::size_t misses = 0;
  // The translator uses every core on each block.
  stream_blocks(command.input, 1, [&](const text::LineBlock& block) {
    const auto lines = block.lines();
    const std::vector<std::string> texts(lines.begin(), lines.end());
    std::string out;
    std::size_t line = block.first_line;
    for (const Translation& result : translator.translate_batch(texts, command.options)) {
      if (command.format == "jsonl") {
        json::append(out, result);
      } else {
        out += result.text;
      }
      out += '\n';
      misses += result.met ? 0 : 1;
      if (!result.doubts.empty()) {
        fmt::print(stderr, "{}:{}: the translation is cut off; shorten the sentence\n", block.file,
                   line);
      }
      ++line;
    }
    return out;
  });
  if (misses > 0) {
    fmt::print(stderr, "{} of the lines did not come out {}\n", misses,
               to_string(command.options.formality));
  }
  return 0;
}

}  // namespace teinei::cli
