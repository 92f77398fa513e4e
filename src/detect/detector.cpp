#include <fmt/core.h>

#include <functional>

#include "address/grammar.h"
#include "classifier/classifier.h"
#include "detect/languages.h"
#include "io/bundled_models.h"
#include "japanese/analysis.h"
#include "japanese/feely2019.h"
#include "parallel/workers.h"
#include "teinei/detect.h"
#include "teinei/error.h"
#include "text/unicode.h"

namespace teinei {
namespace {

using Detect = std::function<Detection(std::string_view text, std::string_view source)>;

Detect by_model(const std::filesystem::path& chosen) {
  const auto path = chosen.empty() ? io::bundled_models() / "ja-address.bin" : chosen;
  const auto model = std::make_shared<const classifier::Classifier>(path);
  std::vector<Label> labels;
  for (const std::string& name : model->labels()) {
    const auto label = parse_label(name);
    if (!label) {
      throw Error(path.string(),
                  fmt::format("its label '{}' is not on the address scale; choose a classifier of "
                              "informal, polite, formal and neutral",
                              name));
    }
    labels.push_back(*label);
  }
  return [model, labels](std::string_view text, std::string_view /*source*/) {
    return Detection{.label =
                         text::trim(text).empty() ? Label::neutral : labels[model->predict(text)]};
  };
}

Detect choose_method(const DetectOptions& options) {
  const Language& language = require_language(options.language);
  if (language.levels.empty())
    throw Error(fmt::format("{} has no address scale; use --scale style", language.name));
  if (language.tag != "ja") {
    if (options.method != Method::grammar) {
      throw Error(fmt::format("{} has only the grammar method; leave --method out", language.name));
    }
    return [&grammar = address::Grammar::of(language.tag), guess = options.guess](
               auto text, auto source) { return grammar.detect(text, source, guess); };
  }
  if (options.method == Method::model) return by_model(options.model);
  return
      [rules = options.method == Method::grammar ? japanese::detect : japanese::detect_by_table_3](
          std::string_view text, std::string_view /*source*/) { return rules(text); };
}

}  // namespace

struct Detector::Implementation {
  Detect detect;
  int threads;
};

Detector::Detector(const DetectOptions& options)
    : implementation_(std::make_shared<const Implementation>(
          Implementation{choose_method(options), options.threads})) {}

Detection Detector::detect(std::string_view text, std::string_view source) const {
  text::require_utf8(text);
  return implementation_->detect(text, source);
}

std::vector<Detection> Detector::detect_batch(std::span<const std::string> texts,
                                              std::span<const std::string> sources) const {
  if (!sources.empty() && sources.size() != texts.size()) {
    throw Error(fmt::format("{} sources are given for {} texts; give one for each", sources.size(),
                            texts.size()));
  }
  std::vector<Detection> detections(texts.size());
  parallel::for_each_index(texts.size(), implementation_->threads, [&](std::size_t i) {
    detections[i] = detect(texts[i], sources.empty() ? "" : sources[i]);
  });
  return detections;
}

}  // namespace teinei
