#include <algorithm>

#include "check/rewrite_document.h"
#include "commands.h"
#include "io/output_file.h"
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
  options.threads = command.input.threads;
  const RewriteOptions level = RewriteOptions::to(command.level);
  options.ending = command.ending.value_or(level.ending);
  options.honorifics = command.honorifics.value_or(level.honorifics);
  return options;
}

void rewrite_lines(const RewriteCommand& command, const Input& input,
                   const RewriteOptions& options) {
  const Detector detector;
  const bool as_json = command.format == "jsonl";
  text::CodeFences fences;
  std::vector<bool> code;
  stream_blocks_in_stages(input, input.threads, [&](const text::LineBlock& block) -> Render {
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
          if (!result.edits.empty())
            out += text::diff_hunk(same.first_line + index, std::string(line) + end,
                                   result.text + end);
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
}

void rewrite_file(const RewriteCommand& command, const std::string& path,
                  const formats::Format& format, const RewriteOptions& options) {
  const formats::Document original(format, path, text::read_bytes(path), command.input.encoding);
  const auto [document, segments] = checking::rewrite_document(original, options);
  const text::TextFile& before = original.file();
  std::string out = command.diff ? text::diff_lines(path, before.text(), document.file().text())
                                 : document.file().bytes();
  if (command.in_place && path != "-") {
    if (out != before.bytes()) apply({path, before.bytes(), out});
    return;
  }
  if (command.format == "jsonl") {
    const Detector detector;
    out.clear();
    for (std::size_t i = 0; i < segments.size(); ++i) {
      json::append(out, segments[i], original.segments()[i].text.text(),
                   detector.detect(segments[i].text).label);
      out += '\n';
    }
  }
  io::write_file("-", out);
}

}  // namespace

int run(const RewriteCommand& command) {
  const RewriteOptions options = options_of(command);
  for (const std::string& path :
       command.input.files.empty() ? std::vector<std::string>{"-"} : command.input.files) {
    const formats::Format* format = formats::format_named(command.input_format, path);
    if (format == nullptr) format = formats::format_of("lines.txt");
    if (format->name == "text" && !command.in_place) {
      rewrite_lines(command, {{path}, command.input.encoding, command.input.threads}, options);
    } else {
      rewrite_file(command, path, *format, options);
    }
  }
  return 0;
}

}  // namespace teinei::cli
