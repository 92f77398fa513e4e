#pragma once

#include "translate/layout.h"

namespace teinei::translate {

/// What speaks against a candidate as the sentence's translation into `language`.
std::vector<Doubt> doubts_of(const Sentence& sentence, const Candidate& candidate,
                             std::string_view language);

/// Gives stand-ins to the sentence's numbers that `translation` lost. False if there is none.
bool stand_in_for_lost_numbers(Sentence& sentence, std::string_view translation);

}  // namespace teinei::translate
