#pragma once

#include "japanese/sentence.h"

namespace teinei::japanese {

/// Gives each predicate its role and its particles, and adds the copula that speech leaves out.
void assign_roles(Sentence& sentence);

/// The first predicate of the chain that predicate `index` ends: 読ん of 読んでいました.
std::size_t chain_start(const Sentence& sentence, std::size_t index);

}  // namespace teinei::japanese
