#include "io/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

namespace teinei::io {

Progress::Progress(std::string unit, std::size_t total)
    : unit_(std::move(unit)), total_(total), on_terminal_(isatty(STDERR_FILENO) != 0) {}

void Progress::advance(std::size_t count) {
  done_ += count;
  if (!on_terminal_) return;
  const auto now = Clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + std::chrono::milliseconds(200);
  const double rate =
      static_cast<double>(done_) / std::chrono::duration<double>(now - start_).count();
  fmt::print(stderr, "\r\033[K{}{} {} ({:.{}f} a second)", done_,
             total_ > 0 ? fmt::format(" of {}", total_) : "", unit_, rate, rate < 100 ? 1 : 0);
  drawn_ = true;
}

void Progress::clear_for_output() {
  if (drawn_ && isatty(STDOUT_FILENO) != 0) clear();
}

void Progress::clear() {
  if (drawn_) static_cast<void>(std::fputs("\r\033[K", stderr));
  drawn_ = false;
}

}  // namespace teinei::io
