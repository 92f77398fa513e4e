#pragma once

#include "japanese/sentence.h"

namespace teinei::japanese {

/// Marks the respectful and humble predicates. Bare れる and られる are never among them.
void mark_honorifics(Sentence& sentence);

/// Whether the predicate is an auxiliary after a verb's て form.
bool follows_te(const Sentence& sentence, int head);

}  // namespace teinei::japanese
