#pragma once

#include <cstdint>
#include <filesystem>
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
  /// A folder in Hugging Face's Marian layout; empty for the bundled English-to-Japanese model.
  std::filesystem::path model;
  Precision precision = Precision::int8;
  /// 0 means every core available.
  int threads = 0;
};

struct TranslateOptions {
  /// `neutral` leaves the level to the model.
  Label formality = Label::neutral;
  /// Hypotheses searched at once; 1 is greedy.
  int beam = 4;
};

/// What gave a translation its level.
enum class How : std::uint8_t { none, tag };
std::string_view to_string(How how);

/// A reason not to trust a translation.
enum class Doubt : std::uint8_t {
  /// The model never ended a sentence.
  cut_off,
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

/// Translates UTF-8 text of any length, sentence by sentence. A sentence's translation depends
/// neither on its neighbours nor on the number of threads. Share one between threads.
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

 private:
  class Implementation;
  std::shared_ptr<const Implementation> implementation_;
};

}  // namespace teinei
