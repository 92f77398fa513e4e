#pragma once

#include <memory>
#include <optional>

#include "commands.h"
#include "teinei/style.h"

namespace teinei::cli {

/// Labels lines in one language, on the scale and in the form that `detect` was asked for.
class Labeller {
 public:
  Labeller(const DetectCommand& command, const Language& language);

  /// Appends one line of output, and returns its label.
  std::string_view label(std::string_view line, std::string_view source, std::string& out) const;
  /// In the order of a summary.
  [[nodiscard]] std::vector<std::string_view> labels() const;

 private:
  const Language& language_;
  bool as_json_;
  bool explain_;
  std::optional<Detector> address_;
  std::optional<StyleDetector> style_;
};

}  // namespace teinei::cli
