#pragma once

#include "translate/layout.h"

namespace teinei::translate {

/// What speaks against a candidate as the sentence's translation into `language`.
std::vector<Doubt> doubts_of(const Sentence& sentence, const Candidate& candidate,
                             std::string_view language);

}  // namespace teinei::translate
