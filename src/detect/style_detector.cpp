#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "classifier/classifier.h"
#include "detect/languages.h"
#include "io/bundled_models.h"
#include "parallel/workers.h"
#include "teinei/error.h"
#include "teinei/style.h"
#include "text/unicode.h"

namespace teinei {
namespace {

std::filesystem::path model_path(const StyleOptions& options) {
  if (!options.model.empty()) return options.model;
  const Language& language = require_language(options.language);
  if (!language.has_style)
    throw Error(fmt::format("{} has no style scale; use --scale address", language.name));
  return io::bundled_models() / fmt::format("{}-style.bin", language.tag);
}

}  // namespace

struct StyleDetector::Implementation {
  Implementation(const std::filesystem::path& path, int chosen_threads)
      : model(path), threads(chosen_threads) {
    const auto& names = model.labels();
    for (std::size_t i = 0; i < places.size(); ++i)
      places.at(i) = std::ranges::find(names, kStyleLabelNames.at(i)) - names.begin();
    if (model.features() != classifier::FeatureSet::style ||
        std::max(places[0], places[1]) == names.size()) {
      throw Error(
          path.string(),
          "it is no style classifier; train one with --scale style on formal and informal text");
    }
  }

  classifier::Classifier model;
  int threads;
  /// Where the model has each label.
  std::array<std::size_t, kStyleLabelNames.size()> places{};
};

StyleDetector::StyleDetector(const StyleOptions& options)
    : implementation_(
          std::make_shared<const Implementation>(model_path(options), options.threads)) {}

Style StyleDetector::detect(std::string_view text) const {
  text::require_utf8(text);
  if (text::trim(text).empty()) return {};
  const classifier::Scores scores = implementation_->model.scores(text);
  const auto [informal, formal, incohesive] = implementation_->places;
  const float score = 1 / (1 + std::exp(scores.at(informal) - scores.at(formal)));
  if (incohesive < implementation_->model.labels().size() &&
      scores.at(incohesive) > std::max(scores.at(informal), scores.at(formal))) {
    return {StyleLabel::incohesive, score};
  }
  return {score >= 0.5F ? StyleLabel::formal : StyleLabel::informal, score};
}

std::vector<Style> StyleDetector::detect_batch(std::span<const std::string> texts) const {
  std::vector<Style> styles(texts.size());
  parallel::for_each_index(texts.size(), implementation_->threads,
                           [&](std::size_t i) { styles[i] = detect(texts[i]); });
  return styles;
}

}  // namespace teinei
