#pragma once

#include <string_view>
#include <vector>

#include "teinei/languages.h"

namespace teinei {

/// Like `find_language`, but an unknown tag is an Error.
const Language& require_language(std::string_view tag);

/// The language's levels, then neutral.
std::vector<std::string_view> address_labels(const Language& language);

/// Text without a word has the same label in any language.
bool has_words(std::string_view text);

/// The language of a text that is long enough to tell, unless that is the one of `tag`.
const Language* clearly_other_language(std::string_view text, std::string_view tag);

}  // namespace teinei
