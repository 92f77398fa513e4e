#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace teinei {

/// Anything that the caller can mend: bad input, a missing model, an unknown option.
/// `what()` reads "FILE:LINE: what is wrong; what to do", leaving out what is unknown.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message) : std::runtime_error(message) {}
  Error(const std::string& file, const std::string& message) : Error(file, 0, message) {}
  Error(const std::string& file, std::size_t line, const std::string& message)
      : std::runtime_error(file + (line > 0 ? ":" + std::to_string(line) : "") + ": " + message),
        file_(file),
        line_(line) {}

  /// The user's file, or empty.
  [[nodiscard]] const std::string& file() const { return file_; }
  /// Counted from 1; 0 when the error concerns no one line.
  [[nodiscard]] std::size_t line() const { return line_; }

 private:
  std::string file_;
  std::size_t line_ = 0;
};

}  // namespace teinei
