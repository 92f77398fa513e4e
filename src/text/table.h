#pragma once

#include <string>
#include <variant>
#include <vector>

namespace teinei::text {

/// Rows under a header, in each form that Teinei prints.
struct Table {
  struct Number {
    double value = 0;
    /// For every form but JSON.
    int decimals = 0;
  };
  using Cell = std::variant<std::string, Number>;

  std::vector<std::string> header;
  std::vector<std::vector<Cell>> rows;

  [[nodiscard]] std::string csv() const;
  [[nodiscard]] std::string json_lines() const;
  [[nodiscard]] std::string json_array() const;
  /// Aligned for a terminal, with control characters left out.
  [[nodiscard]] std::string aligned() const;
  [[nodiscard]] std::string html() const;
};

std::string escape_html(std::string_view text);
/// Without the characters that would command a terminal.
std::string printable(std::string text);

}  // namespace teinei::text
