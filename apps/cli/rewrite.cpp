#include "teinei/rewrite.h"

#include "commands.h"
#include "json/results.h"
#include "line_stream.h"
#include "teinei/error.h"
#include "text/code_fences.h"
#include "text/line_diff.h"

namespace teinei::cli {
namespace {

RewriteOptions options_of(const RewriteCommand& command) {
  if (command.level == Label::neutral && !command.ending && !command.honorifics) {
    throw Error("say what to change with --to, --ending or --honorifics");
  }
  RewriteOptions options = command.options;
  const RewriteOptions level = RewriteOptions::to(command.level);
  options.ending = command.ending.value_or(level.ending);
  options.honorifics = command.honorifics.value_or(level.honorifics);
  return options;
}

}  // namespace

int run(const RewriteCommand& command) {
  const RewriteOptions options = options_of(command);
  const Detector detector;
  const bool as_json = command.format == "jsonl";
  text::CodeFences fences;
  std::vector<bool> code;
  stream_blocks_in_stages(command.input, command.input.threads, [&](const text::LineBlock& block) -> Render {
    if (block.first_line == 1) fences = {};
    code.clear();
    for (const std::string_view line : block.lines()) code.push_back(fences.is_code(line));
    return [&, code](const text::LineBlock& same) {
      std::string out = command.diff && same.first_line == 1 ? text::diff_header(same.file) : "";
      std::size_t index = 0;
      for (const std::string_view line : same.lines()) {
        const Rewrite result = code[index] ? Rewrite{std::string(line)} : rewrite(line, options);
        const std::string end(text::line_end(line));
        if (command.diff) {
          if (!result.edits.empty()) out += text::diff_hunk(same.first_line + index, std::string(line) + end, result.text + end);
        } else if (as_json) {
          json::append(out, result, line, detector.detect(result.text).label);
          out += '\n';
        } else {
          out.append(result.text).append(end);
        }
        ++index;
      }
      return out;
    };
  });
  return 0;
}

}  // namespace teinei::cli
