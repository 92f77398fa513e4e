#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "teinei/label.h"
#include "teinei/languages.h"

namespace teinei {

/// How a Japanese sentence ends. `none` is a heading or another sentence with no predicate.
enum class Ending : std::uint8_t { none, plain, polite };
/// ございます counts as humble.
enum class Honorific : std::uint8_t { none, respectful, humble };

std::string_view to_string(Ending ending);
std::string_view to_string(Honorific honorific);

/// Words that decide a level.
struct Evidence {
  Span span;
  Label label = Label::neutral;
  /// Such as "plain ending" or "humble". It points to static text.
  std::string_view reason;
};

struct SentenceDetection {
  Span span;
  Label label = Label::neutral;
  Ending ending = Ending::none;
  Honorific honorific = Honorific::none;
};

struct Detection {
  /// The highest level that the segment holds.
  Label label = Label::neutral;
  /// Whether its markers clash, within a sentence or across several.
  bool mixed = false;
  /// In the order of the text. The `model` method gives none.
  std::vector<Evidence> evidence;
  /// Only from the `grammar` method, for Japanese.
  std::vector<SentenceDetection> sentences;
};

/// Whether a text, detected by `grammar`, is at `level` throughout. Neutral sentences do not count.
/// Honorifics may stay in a polite text, and a formal one needs at least one.
bool meets(const Detection& detection, Label level);

enum class Method : std::uint8_t {
  /// Rules, over a morphological analysis for Japanese. The other methods are for Japanese only.
  grammar,
  /// A linear classifier trained on the rules' labels: several times faster, with no evidence.
  model,
  /// Table 3 of Feely et al. 2019 as printed, matched as substrings.
  feely2019,
};

struct DetectOptions {
  /// A language tag as people write it, such as "ja" or "ja_JP".
  std::string language = "ja";
  Method method = Method::grammar;
  /// The classifier for `Method::model`; empty for the bundled one.
  std::filesystem::path model;
  /// Whether weak markers may decide when nothing else does, such as a Spanish third-person verb
  /// where the source says "you". Off, more texts are neutral and fewer are wrong.
  bool guess = true;
  /// For batches; 0 means every core available.
  int threads = 0;
};

/// Labels segments of UTF-8 text on the address scale. It is immutable: share one between threads.
///
///     const teinei::Detector detector;
///     detector.detect("資料を拝見しました。").label;  // Label::formal
class Detector {
 public:
  explicit Detector(const DetectOptions& options = {});

  /// `source` is the English original, if there is one. Its "you" settles forms that are also the
  /// third person.
  [[nodiscard]] Detection detect(std::string_view text, std::string_view source = {}) const;
  [[nodiscard]] std::vector<Detection> detect_batch(
      std::span<const std::string> texts, std::span<const std::string> sources = {}) const;

 private:
  struct Implementation;
  std::shared_ptr<const Implementation> implementation_;
};

}  // namespace teinei
