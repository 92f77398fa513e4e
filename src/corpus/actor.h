#pragma once

#include <string_view>

#include "teinei/rewrite.h"

namespace teinei::corpus {

/// Who acts in an English sentence. Japanese leaves that out, and an honorific depends on it.
Actor english_actor(std::string_view sentence);

}  // namespace teinei::corpus
