#include "labeller.h"

#include <fmt/core.h>

#include "json/results.h"
#include "tables.h"

namespace teinei::cli {

Labeller::Labeller(const DetectCommand& command, const Language& language)
    : language_(language), as_json_(command.format == "jsonl"), explain_(command.explain) {
  if (command.scale == "style" || (command.scale.empty() && language.levels.empty())) {
    style_.emplace(StyleOptions{std::string(language.tag), command.options.model});
    return;
  }
  DetectOptions options = command.options;
  options.language = language.tag;
  address_.emplace(options);
}

std::string_view Labeller::label(std::string_view line, std::string_view source,
                                 std::string& out) const {
  if (style_) {
    const Style style = style_->detect(line);
    if (as_json_) {
      json::append(out, style);
    } else {
      out += to_string(style.label);
      if (explain_) out += fmt::format("\t{:.3f}", style.score);
    }
    out += '\n';
    return to_string(style.label);
  }
  const Detection detection = address_->detect(line, source);
  if (as_json_) {
    json::append(out, detection, line);
  } else {
    out += to_string(detection.label);
  }
  if (explain_ && !as_json_) {
    out += detection.mixed ? " (mixed)\t" : "\t";
    for (const Evidence& evidence : detection.evidence) {
      out += fmt::format("{}{} [{}]", out.back() == '\t' ? "" : ", ", evidence.span.of(line),
                         evidence.reason);
    }
  }
  out += '\n';
  return to_string(detection.label);
}

std::vector<std::string_view> Labeller::labels() const {
  if (style_) return {kStyleLabelNames.begin(), kStyleLabelNames.end()};
  return address_labels(language_);
}

}  // namespace teinei::cli
