#pragma once

#include "japanese/sentence.h"

namespace teinei::japanese {

/// Fills `sentence.predicates` from its tokens: each inflecting word and how it is inflected.
void find_predicates(Sentence& sentence);

}  // namespace teinei::japanese
