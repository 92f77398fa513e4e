#include <fmt/core.h>

#include "io/bundled_models.h"
#include "teinei/detect.h"
#include "teinei/error.h"
#include "teinei/translate.h"
#include "text/sentences.h"
#include "text/unicode.h"
#include "translate/batches.h"
#include "translate/vocabulary.h"

namespace teinei {
namespace {
namespace fs = std::filesystem;

constexpr int kMaxBeam = 64;

fs::path model_folder(const fs::path& chosen) {
  fs::path folder = chosen.empty() ? io::bundled_models() / "en-ja" : chosen;
  if (!fs::is_directory(folder)) {
    throw Error(folder.string(), "no such model folder; `teinei models` lists those at hand");
  }
  return folder;
}

}  // namespace

std::string_view to_string(How how) {
  constexpr std::array<std::string_view, 2> kNames{"none", "tag"};
  return kNames.at(static_cast<std::size_t>(how));
}

std::string_view to_string(Doubt doubt) {
  constexpr std::array<std::string_view, 1> kNames{"cut-off"};
  return kNames.at(static_cast<std::size_t>(doubt));
}

class Translator::Implementation {
 public:
  explicit Implementation(const ModelOptions& options)
      : folder_(model_folder(options.model)),
        model_(folder_, options.precision, options.threads),
        vocabulary_(folder_),
        runner_(model_, options.threads) {
    if (vocabulary_.size() != model_.config.vocabulary_size) {
      throw Error((folder_ / "vocab.json").string(),
                  "it belongs to another model; restore the file");
    }
  }

  [[nodiscard]] std::vector<Translation> translate(std::span<const std::string> texts,
                                                   const TranslateOptions& options) const {
    if (options.beam < 1 || options.beam > kMaxBeam) {
      throw Error(fmt::format("the beam must be from 1 to {}", kMaxBeam));
    }
    const auto tag = vocabulary_.tag_id(options.formality);
    std::vector<engine::Ids> sources;
    std::vector<std::size_t> owners;
    for (std::size_t i = 0; i < texts.size(); ++i) {
      text::require_utf8(texts[i]);
      for (const auto sentence : text::split_english_sentences(texts[i]))
        add_sources(sentence, tag, sources);
      owners.resize(sources.size(), i);
    }
    std::vector<engine::Hypothesis> best(sources.size());
    runner_.run(sources, options.beam,
                [&](std::size_t i, engine::Hypotheses& found) { best[i] = found[0]; });
    std::vector<Translation> results(texts.size());
    for (std::size_t i = 0; i < best.size(); ++i) {
      results[owners[i]].text += vocabulary_.decode_target(best[i].ids);
      if (!best[i].complete) results[owners[i]].doubts = {Doubt::cut_off};
    }
    for (Translation& result : results) {
      const Detection detection = detector_.detect(result.text);
      result.label = detection.label;
      result.met = options.formality == Label::neutral || meets(detection, options.formality);
      result.how = tag ? How::tag : How::none;
    }
    return results;
  }

 private:
  void add_sources(std::string_view sentence, std::optional<int> tag,
                   std::vector<engine::Ids>& sources) const {
    engine::Ids ids = vocabulary_.encode_source(sentence);
    if (std::cmp_greater(ids.size(), model_.config.max_source_pieces)) {
      const auto [first, second] = text::halve(sentence);
      if (!second.empty()) {
        add_sources(first, tag, sources);
        return add_sources(second, tag, sources);
      }
    }
    if (tag) ids.insert(ids.begin(), *tag);
    ids.push_back(model_.config.end_id);
    sources.push_back(std::move(ids));
  }

  fs::path folder_;
  engine::Model model_;
  translate::Vocabulary vocabulary_;
  translate::BatchRunner runner_;
  Detector detector_;
};

Translator::Translator(const ModelOptions& options)
    : implementation_(std::make_shared<const Implementation>(options)) {}

Translation Translator::translate(std::string_view text, const TranslateOptions& options) const {
  return translate_batch(std::array{std::string(text)}, options).front();
}

std::vector<Translation> Translator::translate_batch(std::span<const std::string> texts,
                                                     const TranslateOptions& options) const {
  return implementation_->translate(texts, options);
}

}  // namespace teinei
