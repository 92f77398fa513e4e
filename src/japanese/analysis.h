#pragma once

#include <functional>
#include <string_view>

#include "japanese/sentence.h"
#include "teinei/detect.h"

namespace teinei::japanese {

/// Calls `visit` with each sentence of a segment, analysed. It is valid during that call only.
void analyse(std::string_view segment, const std::function<void(const Sentence&)>& visit);

/// Whether the predicate belongs to someone's very words, quoted without marks.
bool is_in_reported_speech(const Sentence& sentence, std::size_t index);

/// The ending that a predicate gives its sentence. Plain forms inside a sentence give none, since
/// polite sentences use them too, and nothing quoted gives any.
Ending ending_of(const Sentence& sentence, std::size_t index);

/// The words that make that ending, in the user's text: the whole chain, with the noun of 保存する
/// and the particles of a plain sentence.
Span ending_span(const Sentence& sentence, std::size_t index);

/// The predicate's honorific, unless it belongs to someone else's quoted words.
Honorific honorific_of(const Sentence& sentence, std::size_t index);

/// The `grammar` method.
Detection detect(std::string_view segment);

}  // namespace teinei::japanese
