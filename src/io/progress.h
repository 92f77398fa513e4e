#pragma once

#include <chrono>
#include <cstddef>
#include <string>

namespace teinei::io {

/// A counter on standard error, drawn only on a terminal and only once work has lasted a second.
class Progress {
 public:
  /// `total` is 0 when unknown.
  explicit Progress(std::string unit, std::size_t total = 0);
  ~Progress() { clear(); }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void advance(std::size_t count);
  /// Erases the counter, so that other output starts on a clean line.
  void clear();
  /// Erases it only if standard output shares the terminal.
  void clear_for_output();

 private:
  using Clock = std::chrono::steady_clock;
  std::string unit_;
  std::size_t total_;
  std::size_t done_ = 0;
  bool on_terminal_;
  bool drawn_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_draw_ = start_ + std::chrono::seconds(1);
};

}  // namespace teinei::io
