#pragma once

#include "japanese/sentence.h"

namespace teinei::japanese {

/// Decides which verb token `index` is, if its spelling is in data/ja/homographs.tsv.
void settle_homograph(Sentence& sentence, int index);

}  // namespace teinei::japanese
