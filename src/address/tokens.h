#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "teinei/label.h"
#include "text/lexicon.h"

namespace teinei::address {

using text::Classes;
using text::Lexicon;

/// The classes that no lexicon lists, since they depend on a token's place or on the source.
enum Trait : std::uint8_t {
  kWord,
  kNumber,
  kName,
  kStop,
  kComma,
  kCap,
  kShouted,
  kFirst,
  kHyphened,
  kQuestion,
  kClosed,
  kLong,
  kEllipsis,
  kOpening,
  kSource,
  kYou,
  kYour,
  kThey,
  kTheir,
  kCommand,
};
inline constexpr std::array kTraitNames{"Word",   "Number",  "Name",     "Stop",     "Comma",
                                        "Cap",    "Shouted", "First",    "Hyphened", "Question",
                                        "Closed", "Long",    "Ellipsis", "Opening",  "Source",
                                        "You",    "Your",    "They",     "Their",    "Command"};

struct Token {
  Span span;
  Classes classes;
};

/// The writer's own words, with a `Stop` before and after each sentence. Code, placeholders and
/// quotations become one `Name` each, unless the text is nothing but quotations.
void read_tokens(std::string_view text, const Lexicon& lexicon, std::vector<Token>& tokens);

}  // namespace teinei::address
