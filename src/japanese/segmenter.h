#pragma once

#include <functional>
#include <string_view>

#include "japanese/sentence.h"

namespace teinei::japanese {

/// Calls `visit` with each sentence of a segment, its text prepared but not yet analysed. The
/// sentence is reused for the next call. Asides come after the sentences around them.
void split_sentences(std::string_view segment, const std::function<void(Sentence&)>& visit);

}  // namespace teinei::japanese
