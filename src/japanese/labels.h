#pragma once

#include "japanese/sentence.h"

namespace teinei::japanese {

/// Whether a sentence in an interface or a document only names an action or a choice, as 保存する
/// and 次回から表示しない do. Those are plain in text of every level.
bool is_label(const Sentence& sentence);

}  // namespace teinei::japanese
