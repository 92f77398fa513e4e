#pragma once

#include <span>

#include "rewrite/actors.h"
#include "rewrite/draft.h"

namespace teinei::rewriting {

/// Makes a polite sentence formal where no honorific of its last verb fits, by a wording that is
/// courteous to the listener. `chain` is the end of `drafts`. False if it knows none.
bool reword(const Sentence& sentence, Drafts& drafts, std::span<Draft> chain,
            const Participants& who, Actor actor);

/// Adds edits for the pronouns that clash with formal speech, such as 僕 and 君.
void reword_pronouns(const Sentence& sentence, std::vector<Edit>& edits);

}  // namespace teinei::rewriting
