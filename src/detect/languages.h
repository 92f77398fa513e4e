#pragma once

#include <string_view>

#include "teinei/languages.h"

namespace teinei {

/// Like `find_language`, but an unknown tag is an Error.
const Language& require_language(std::string_view tag);

}  // namespace teinei
