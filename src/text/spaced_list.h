#pragma once

#include <string>
#include <string_view>

namespace teinei::text {

/// `list` has a space before and after each of its words.
inline bool among(std::string_view word, std::string_view list) {
  return list.find(" " + std::string(word) + " ") != std::string_view::npos;
}

}  // namespace teinei::text
