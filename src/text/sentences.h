#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace teinei::text {

/// The sentences of a text in `language`, trimmed. Abbreviations and initials end none, and neither
/// does a full stop inside a quotation.
std::vector<std::string_view> split_sentences(std::string_view text, const std::string& language);

/// The same as `halve`, but only between English clauses that could each stand alone.
std::pair<std::string_view, std::string_view> halve_between_clauses(std::string_view sentence);

/// The two halves of a sentence, parted at the strongest break near its middle. The second is empty
/// if the sentence is one character.
std::pair<std::string_view, std::string_view> halve(std::string_view sentence);

}  // namespace teinei::text
