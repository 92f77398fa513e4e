#pragma once

#include <string>
#include <string_view>

#include "text/unicode.h"

namespace teinei::text {

/// The language of a tag as people write it: "ja" of "ja", "JA", "ja-JP" and "ja_JP.UTF-8".
inline std::string primary_language(std::string_view tag) {
  return ascii_lower(tag.substr(0, tag.find_first_of("-_.@")));
}

}  // namespace teinei::text
