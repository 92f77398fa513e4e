#pragma once

#include <string_view>

#include "text/unicode.h"

namespace teinei::text {

/// Turns byte offsets into code points. It counts from the last offset asked for, so a walk through
/// a text's spans takes linear time.
class CodePointIndex {
 public:
  explicit CodePointIndex(std::string_view text) : text_(text) {}

  std::size_t operator()(std::size_t offset) {
    if (offset >= bytes_) {
      points_ += count_code_points(text_.substr(bytes_, offset - bytes_));
    } else {
      points_ -= count_code_points(text_.substr(offset, bytes_ - offset));
    }
    bytes_ = offset;
    return points_;
  }

 private:
  std::string_view text_;
  std::size_t bytes_ = 0;
  std::size_t points_ = 0;
};

}  // namespace teinei::text
