#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace teinei {

/// The address scale, lowest first. `neutral` means that no marker decides.
enum class Label : std::uint8_t { neutral, informal, polite, formal };

/// The labels that can be asked for.
inline constexpr std::array kLevels{Label::informal, Label::polite, Label::formal};
inline constexpr std::array<std::string_view, 4> kLabelNames{"neutral", "informal", "polite",
                                                             "formal"};

constexpr std::size_t index_of(Label label) { return static_cast<std::size_t>(label); }
constexpr std::string_view to_string(Label label) { return kLabelNames.at(index_of(label)); }

constexpr std::optional<Label> parse_label(std::string_view name) {
  for (std::size_t i = 0; i < kLabelNames.size(); ++i) {
    if (kLabelNames.at(i) == name) return static_cast<Label>(i);
  }
  return std::nullopt;
}

/// Byte offsets into the caller's UTF-8 text: [begin, end).
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] constexpr std::size_t size() const { return end - begin; }
  [[nodiscard]] constexpr std::string_view of(std::string_view text) const {
    return text.substr(begin, size());
  }
  friend constexpr bool operator==(Span, Span) = default;
};

}  // namespace teinei
