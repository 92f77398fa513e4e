#include <fmt/core.h>

#include <map>
#include <set>

#include "corpus/tags.h"
#include "parallel/workers.h"
#include "teinei/error.h"
#include "text/unicode.h"
#include "translate/control.h"

namespace teinei {
namespace {

constexpr int kMaxBeam = 64;
constexpr int kRepairBeam = 4;

}  // namespace

std::string_view to_string(How how) {
  constexpr std::array<std::string_view, 4> kNames{"none", "tag", "search", "rewrite"};
  return kNames.at(static_cast<std::size_t>(how));
}

std::string_view to_string(Doubt doubt) {
  constexpr std::array<std::string_view, 7> kNames{
      "cut-off", "low-confidence", "unknown", "repetition", "length", "placeholder", "number"};
  return kNames.at(static_cast<std::size_t>(doubt));
}

class Translator::Implementation {
 public:
  explicit Implementation(const ModelOptions& options)
      : backend(options.endpoint.empty() ? translate::model_backend(options)
                                         : translate::llm_backend(options)),
        threads_(options.threads) {}

  [[nodiscard]] std::vector<Translation> translate(std::span<const std::string> texts,
                                                   const TranslateOptions& options) const {
    if (options.beam < 1 || options.beam > kMaxBeam)
      throw Error(fmt::format("the beam must be from 1 to {}", kMaxBeam));
    std::map<Label, translate::Controller> controllers;
    controllers.try_emplace(options.formality, *backend, options);
    std::vector<const translate::Controller*> controller_of;
    TranslateOptions own = options;
    for (const std::string& text : texts) {
      if (options.formality == Label::neutral) own.formality = corpus::split_tag(text).level;
      controller_of.push_back(&controllers.try_emplace(own.formality, *backend, own).first->second);
    }
    std::vector<translate::Layout> layouts(texts.size());
    std::vector<std::vector<translate::Attempt>> attempts(texts.size());
    parallel::for_each_index(texts.size(), threads_, [&](std::size_t i) {
      text::require_utf8(texts[i]);
      layouts[i] = {corpus::split_tag(texts[i]).text, *backend, options.ignore_tags};
      for (translate::Sentence& sentence : layouts[i].sentences)
        attempts[i].push_back(controller_of[i]->begin(sentence));
    });
    // A narrow search that meets a banned word can only misspell it; a wider one has another way.
    for (int beam = options.beam; search(attempts, beam);) beam = std::max(beam, kRepairBeam);
    std::vector<Translation> results(texts.size());
    parallel::for_each_index(texts.size(), threads_, [&](std::size_t i) {
      Translation& result = results[i];
      result.text = layouts[i].assemble();
      std::set<Doubt> doubts;
      if (!layouts[i].whole) doubts.insert(Doubt::placeholder);
      for (const translate::Attempt& attempt : attempts[i]) {
        result.how = std::max(result.how, attempt.how);
        doubts.insert(attempt.doubts.begin(), attempt.doubts.end());
      }
      result.doubts.assign(doubts.begin(), doubts.end());
      controller_of[i]->assess(result, texts[i]);
      if (!attempts[i].empty()) return;
      // With no English in it, the text is copied.
      if (text::any_code_point(texts[i],
                               [](char32_t c) { return c > 0x2FF && text::is_letter_or_digit(c); }))
        result.doubts.push_back(Doubt::unknown);
      result.met = result.met || result.label == Label::neutral;
    });
    return results;
  }

  std::unique_ptr<const translate::Backend> backend;

 private:
  /// Returns whether any attempt needed it.
  bool search(std::vector<std::vector<translate::Attempt>>& attempts, int beam) const {
    std::vector<translate::Attempt*> open;
    std::vector<translate::Request> requests;
    for (auto& of_text : attempts) {
      for (translate::Attempt& attempt : of_text) {
        if (attempt.again) requests.push_back(open.emplace_back(&attempt)->request);
      }
    }
    if (open.empty()) return false;
    backend->translate(requests, beam, [&](std::size_t i, const auto& candidates) {
      open[i]->controller->judge(*open[i], candidates);
    });
    return true;
  }

  int threads_;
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

const std::string& Translator::language() const { return implementation_->backend->language(); }

}  // namespace teinei
