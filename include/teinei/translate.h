#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "teinei/label.h"

namespace teinei {

enum class Precision : std::uint8_t {
  int8,
  /// Several times slower, and exact.
  float32,
};

struct ModelOptions {
  /// A folder in Hugging Face's Marian or M2M100 layout, a hub id (which is downloaded), or "en-ja"
  /// for the bundled model. Empty for the one that `teinei models get` fetched, else the bundled
  /// one.
  std::string model;
  /// An OpenAI-compatible server that translates instead. `model` is then one of its models.
  std::string endpoint;
  /// The target language. Empty for the model's own, or with an endpoint for Japanese.
  std::string language;
  Precision precision = Precision::int8;
  /// 0 means every core available.
  int threads = 0;
};

enum class Control : std::uint8_t {
  /// Checks each sentence's level, and repairs it by search or rewriting.
  full,
  /// Feely et al.'s method: the tag and nothing else.
  tag,
};

struct TranslateOptions {
  /// `neutral` leaves the level to the model. A language with two levels takes polite as formal.
  Label formality = Label::neutral;
  /// Hypotheses searched at once; 1 is greedy.
  int beam = 4;
  Control control = Control::full;
  /// Elements whose text stays as it is, like that of <code>.
  std::vector<std::string> ignore_tags;

  friend bool operator==(const TranslateOptions&, const TranslateOptions&) = default;
};

/// What gave a translation its level: of its sentences' means, the last in this list. `none` is
/// the model unasked, and `tag` is also the instruction to a language model.
enum class How : std::uint8_t { none, tag, search, rewrite };
std::string_view to_string(How how);

/// A reason not to trust a translation.
enum class Doubt : std::uint8_t {
  /// The model never ended a sentence.
  cut_off,
  low_confidence,
  /// The output has a character that the model lacks, or is not in the target language.
  unknown,
  repetition,
  /// Far shorter or longer than its source.
  length,
  /// A placeholder, tag, URL or name is lost, doubled or out of its order.
  placeholder,
  number,
};
std::string_view to_string(Doubt doubt);

struct Translation {
  std::string text;
  /// The level that the detector finds in `text`.
  Label label = Label::neutral;
  /// Whether `text` meets the level that was asked for.
  bool met = true;
  How how = How::none;
  std::vector<Doubt> doubts;
};

/// Translates English UTF-8 text of any length, sentence by sentence. A sentence's translation
/// depends neither on its neighbours nor on the number of threads. Share one between threads.
///
///     const teinei::Translator translator;
///     translator.translate("I'm busy today.", {.formality = teinei::Label::polite}).text;
class Translator {
 public:
  explicit Translator(const ModelOptions& options = {});

  [[nodiscard]] Translation translate(std::string_view text,
                                      const TranslateOptions& options = {}) const;
  /// Much faster than one text at a time.
  [[nodiscard]] std::vector<Translation> translate_batch(
      std::span<const std::string> texts, const TranslateOptions& options = {}) const;

  /// The target language's tag.
  [[nodiscard]] const std::string& language() const;

 private:
  class Implementation;
  std::shared_ptr<const Implementation> implementation_;
};

}  // namespace teinei
