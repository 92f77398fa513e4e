#include <fmt/core.h>

#include <functional>

#include "classifier/classifier.h"
#include "io/bundled_models.h"
#include "japanese/analysis.h"
#include "japanese/feely2019.h"
#include "parallel/workers.h"
#include "teinei/detect.h"
#include "teinei/error.h"
#include "text/language_tag.h"

namespace teinei {
namespace {

using Detect = std::function<Detection(std::string_view)>;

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
  return [model, labels](std::string_view text) {
    return Detection{.label =
                         text::trim(text).empty() ? Label::neutral : labels[model->predict(text)]};
  };
}

Detect choose_method(const DetectOptions& options) {
  if (!has_address_scale(options.language)) {
    throw Error(fmt::format("unknown language '{}'; `teinei languages` lists the supported ones",
                            options.language));
  }
  if (options.method == Method::model) return by_model(options.model);
  return options.method == Method::grammar ? japanese::detect : japanese::detect_by_table_3;
}

}  // namespace

bool has_address_scale(std::string_view language) { return text::primary_language(language) == "ja"; }

struct Detector::Implementation {
  Detect detect;
  int threads;
};

Detector::Detector(const DetectOptions& options)
    : implementation_(std::make_shared<const Implementation>(
          Implementation{choose_method(options), options.threads})) {}

Detection Detector::detect(std::string_view text) const {
  text::require_utf8(text);
  return implementation_->detect(text);
}

std::vector<Detection> Detector::detect_batch(std::span<const std::string> texts) const {
  std::vector<Detection> detections(texts.size());
  parallel::for_each_index(texts.size(), implementation_->threads,
                           [&](std::size_t i) { detections[i] = detect(texts[i]); });
  return detections;
}

}  // namespace teinei
