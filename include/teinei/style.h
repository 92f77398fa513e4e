#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace teinei {

/// The style scale. `incohesive` is text whose formality cannot be judged: repetition, code, or
/// another language.
enum class StyleLabel : std::uint8_t { informal, formal, incohesive };
inline constexpr std::array<std::string_view, 3> kStyleLabelNames{"informal", "formal",
                                                                  "incohesive"};
constexpr std::string_view to_string(StyleLabel label) {
  return kStyleLabelNames.at(static_cast<std::size_t>(label));
}

struct Style {
  StyleLabel label = StyleLabel::incohesive;
  /// The probability that the text is formal rather than informal.
  float score = 0.5;
};

struct StyleOptions {
  std::string language = "en";
  /// A classifier from `teinei train classifier --scale style`; empty for the bundled one.
  std::filesystem::path model;
  /// For batches; 0 means every core available.
  int threads = 0;
};

/// Judges how formal the wording of UTF-8 text is overall. It is immutable: share one between
/// threads.
///
///     teinei::StyleDetector({.language = "en"}).detect("lol yeah gonna be late").label;  //
///     informal
class StyleDetector {
 public:
  explicit StyleDetector(const StyleOptions& options = {});

  [[nodiscard]] Style detect(std::string_view text) const;
  [[nodiscard]] std::vector<Style> detect_batch(std::span<const std::string> texts) const;

 private:
  struct Implementation;
  std::shared_ptr<const Implementation> implementation_;
};

}  // namespace teinei
