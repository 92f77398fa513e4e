#include <algorithm>

#include "hub/model_store.h"
#include "teinei/error.h"
#include "teinei/languages.h"
#include "text/language_tag.h"
#include "text/unicode.h"
#include "translate/backend.h"
#include "translate/batches.h"
#include "translate/vocabulary.h"

namespace teinei::translate {
namespace {

class ModelBackend : public Backend {
 public:
  explicit ModelBackend(const ModelOptions& options)
      : folder_(hub::model_folder(options.model)),
        model_(folder_, options.precision, options.threads),
        vocabulary_(folder_, model_.config.family),
        runner_(model_, options.threads),
        language_(vocabulary_.language()) {
    const bool m2m100 = model_.config.family == engine::Family::m2m100;
    // M2M100 pads its embedding with a few ids that name no piece.
    const int unnamed = model_.config.vocabulary_size - vocabulary_.size();
    if (unnamed < 0 || (unnamed > 0 && !m2m100)) {
      throw Error((folder_ / "vocab.json").string(),
                  "it belongs to another model; restore the file");
    }
    const Language* own = find_language(language_);
    if (m2m100) {
      language_ = options.language.empty() ? "ja" : options.language;
      first_source_id_ = vocabulary_.language_id("en");
      first_target_id_ = vocabulary_.language_id(language_);
      if (!first_target_id_)
        throw Error(folder_.string(), "it does not know '" + language_ + "'; check --lang");
    } else if (!options.language.empty()) {
      first_source_id_ = vocabulary_.language_id(options.language);
      if (own != nullptr && !first_source_id_ &&
          text::primary_language(options.language) != text::primary_language(own->tag)) {
        throw Error(folder_.string(), "it translates into " + std::string(own->name) +
                                          "; choose another model with --model");
      }
      language_ = options.language;
    } else if (own == nullptr) {
      // Models name their language in many ways, or not at all.
      translate(std::array{Request{"We are going to the station tomorrow morning, because our "
                                   "friends arrive by train."}},
                1, [&](std::size_t /*index*/, const std::vector<Candidate>& found) {
                  own = identify_language(found[0].text);
                });
      if (own != nullptr) language_ = own->tag;
    }
  }

  void translate(std::span<const Request> requests, int beam, const Take& take) const override {
    const auto encode = [&](std::size_t i) {
      engine::Source source{.ids = vocabulary_.encode_source(with_known_case(requests[i].source)),
                            .first_id = first_target_id_};
      for (const auto first : {vocabulary_.tag_id(requests[i].level), first_source_id_}) {
        if (first) source.ids.insert(source.ids.begin(), *first);
      }
      source.ids.push_back(model_.config.end_id);
      for (const std::string& word : requests[i].avoid) {
        source.banned.push_back(vocabulary_.encode_target(word));
        source.banned.push_back(vocabulary_.encode_target_after_space(word));
      }
      return source;
    };
    runner_.run(
        requests.size(), encode, beam, [&](std::size_t index, const engine::Hypotheses& found) {
          std::vector<Candidate> candidates;
          for (const engine::Hypothesis& one : found) {
            const bool unsure = one.score < least_confidence();
            const bool has_unknown = std::ranges::count(one.ids, vocabulary_.unknown_id()) > 0;
            candidates.push_back(
                {vocabulary_.decode_target(one.ids), unsure, one.complete, has_unknown});
          }
          take(index, candidates);
        });
  }

  [[nodiscard]] const std::string& language() const override { return language_; }
  [[nodiscard]] bool takes_levels() const override {
    return vocabulary_.tag_id(Label::informal).has_value();
  }

  [[nodiscard]] bool honours_with_care() const override { return false; }

  [[nodiscard]] bool fits(std::string_view sentence) const override {
    const auto most = static_cast<std::size_t>(model_.config.max_source_pieces);
    return sentence.size() < most ||
           (sentence.size() < 32 * most && vocabulary_.encode_source(sentence).size() <= most);
  }

  [[nodiscard]] bool lacks(std::string_view word, NameLikeness likeness) const override {
    // A model with a wide vocabulary spells names out well enough.
    const bool name = likeness != NameLikeness::none && vocabulary_.is_narrow();
    if (!name && std::ranges::all_of(word, [](unsigned char c) { return std::isalnum(c) != 0; }))
      return false;
    const Ids ids = vocabulary_.encode_source(word);
    if (std::ranges::count(ids, vocabulary_.unknown_id()) > 0) return true;
    return name && ids.size() > 1 &&
           (likeness == NameLikeness::sure ||
            vocabulary_.encode_source(text::ascii_lower(word)).size() > 1);
  }

 private:
  /// Of the mean log-probability. Below it, most of the bundled model's sentences are wrong. A
  /// wide vocabulary has more right ways to say a thing, each less likely.
  [[nodiscard]] float least_confidence() const { return vocabulary_.is_narrow() ? -0.75F : -1.0F; }

  /// A narrow model has seen few words in titles or in capitals, and reads those as rare names.
  [[nodiscard]] std::string with_known_case(std::string sentence) const {
    if (!vocabulary_.is_narrow()) return sentence;
    constexpr std::string_view kLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    for (std::size_t at = 0, end = 0;
         (at = sentence.find_first_of(kLetters.substr(0, 26), end)) != std::string::npos;) {
      end = std::min(sentence.find_first_not_of(kLetters, at), sentence.size());
      const std::string word = sentence.substr(at, end - at);
      const std::string lower = text::ascii_lower(word);
      if (word.size() > 1 && !vocabulary_.has_word(word) && vocabulary_.has_word(lower))
        sentence.replace(at, word.size(), lower);
    }
    return sentence;
  }

  std::filesystem::path folder_;
  engine::Model model_;
  Vocabulary vocabulary_;
  BatchRunner runner_;
  std::string language_;
  /// They name the languages to a model of several.
  std::optional<int> first_source_id_;
  std::optional<int> first_target_id_;
};

}  // namespace

std::unique_ptr<Backend> model_backend(const ModelOptions& options) {
  return std::make_unique<ModelBackend>(options);
}

}  // namespace teinei::translate
