#pragma once

#include "rewrite/draft.h"
#include "teinei/rewrite.h"

namespace teinei::rewriting {

/// お待たせしました, and ご注文いただき before thanks.
bool is_set_courtesy(const Sentence& sentence, const Draft& draft);

/// Turns an honorific into the everyday verb. False if it knows no safe one.
bool remove_honorific(const Sentence& sentence, Draft& draft);

/// Gives each clause the honorific that its actor calls for. With `mend`, it also replaces those
/// that point the wrong way. `polite` says how the sentence will end. Returns why the main clause
/// got none, or nothing.
std::string_view add_honorifics(const Sentence& sentence, Drafts& drafts,
                                const RewriteOptions& options, bool polite, bool mend);

}  // namespace teinei::rewriting
