#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "commands.h"
#include "io/output_file.h"
#include "json/results.h"
#include "line_stream.h"
#include "tables.h"

namespace teinei::cli {
namespace {

void append_explanation(std::string& out, const Detection& detection, std::string_view line) {
  out += detection.mixed ? " (mixed)\t" : "\t";
  for (const Evidence& evidence : detection.evidence) {
    out += fmt::format("{}{} [{}]", out.back() == '\t' ? "" : ", ", evidence.span.of(line),
                       evidence.reason);
  }
}

std::string summary_json(const corpus::LabelCounts& counts) {
  std::string json;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    json += fmt::format("{}\"{}\":{}", i == 0 ? '{' : ',', kLabelNames.at(i), counts.at(i));
  }
  return json + "}\n";
}

int summarise(const DetectCommand& command, const Detector& detector) {
  corpus::LabelCounts counts{};
  std::mutex mutex;
  stream_blocks(command.input, command.input.threads, [&](const text::LineBlock& block) {
    corpus::LabelCounts found{};
    for (const std::string_view line : block.lines()) {
      if (!line.empty()) ++found.at(index_of(detector.detect(line).label));
    }
    const std::scoped_lock lock(mutex);
    std::ranges::transform(counts, found, counts.begin(), std::plus());
    return std::string();
  });
  io::write_file("-",
                 command.format == "jsonl" ? summary_json(counts) : distribution_table(counts));
  return 0;
}

}  // namespace

int run(const DetectCommand& command) {
  const Detector detector(command.options);
  if (command.summary) return summarise(command, detector);
  const bool as_json = command.format == "jsonl";
  stream_blocks(command.input, command.input.threads, [&](const text::LineBlock& block) {
    std::string out;
    for (const std::string_view line : block.lines()) {
      const Detection detection = detector.detect(line);
      if (as_json) {
        json::append(out, detection, line);
      } else {
        out += to_string(detection.label);
        if (command.explain) append_explanation(out, detection, line);
      }
      out += '\n';
    }
    return out;
  });
  return 0;
}

}  // namespace teinei::cli
