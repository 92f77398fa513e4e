#pragma once

#include "japanese/sentence.h"

namespace teinei::japanese {

/// Mends the mistakes that MeCab and IPADIC make regularly around predicates.
void repair_tokens(Sentence& sentence);

}  // namespace teinei::japanese
