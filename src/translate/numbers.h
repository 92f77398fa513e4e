#pragma once

#include <optional>

#include "translate/kept.h"
#include "translate/layout.h"

namespace teinei::translate {

/// The quantity that `rest` starts with, if a model is likely to change its value: -5, €5, 30 cm,
/// and for Japanese, which counts in ten thousands, 2.5 million.
std::optional<Kept> match_quantity(std::string_view rest, bool japanese);

/// Whether kept text is a number; for a placeholder, by its name or type and the words after it.
/// Where the target language has plurals, a plural must follow, since the number that stands in is
/// not 1.
bool is_count(std::string_view kept, std::string_view after, bool has_plurals);

bool loses_number(std::string_view source, std::string_view translation);

/// Gives stand-ins to the sentence's numbers that `translation` lost. False if there is none.
bool stand_in_for_lost_numbers(Sentence& sentence, std::string_view translation);

}  // namespace teinei::translate
