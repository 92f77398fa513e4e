#pragma once

#include <optional>
#include <string_view>

#include "japanese/conjugation.h"

namespace teinei::rewriting {

// The honorific verbs for an everyday one. A noun with する comes as one word: 確認する.

/// Raises its subject. In a request, a noun takes ご where it can: ご確認ください.
std::optional<japanese::Word> respectful_form(const japanese::Word& verb, bool request);
/// Raises the person whom the act is directed at.
std::optional<japanese::Word> humble_form(const japanese::Word& verb);
/// Lowers its subject before the listener. It needs a polite ending.
std::optional<japanese::Word> courteous_form(const japanese::Word& verb);

/// 確認 of 確認する; empty for any other verb.
std::string_view noun_of(const japanese::Word& verb);
/// お泳ぎになれる, for 泳げる.
std::optional<japanese::Word> respectful_potential(const japanese::Word& verb);

}  // namespace teinei::rewriting
