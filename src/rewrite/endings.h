#pragma once

#include "rewrite/draft.h"
#include "teinei/rewrite.h"

namespace teinei::rewriting {

/// Each returns false, and leaves the draft as it was, if it knows no safe form.
bool make_plain(const Sentence& sentence, Draft& draft, PlainStyle style);
bool make_polite(const Sentence& sentence, Draft& draft);

/// Whether a polite sentence would make this plain clause polite too. Before が and けど it would;
/// before から, ので and し only a formal one does.
bool is_polite_in_polite_text(const Sentence& sentence, std::size_t index, bool formal);

}  // namespace teinei::rewriting
