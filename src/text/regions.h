#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "teinei/label.h"

namespace teinei::text {

/// A stretch of a segment that is not the writer's own running prose.
struct Region {
  enum class Kind : std::uint8_t {
    /// Code, a URL or a placeholder: it stands in the sentence like a name.
    opaque,
    /// An inline tag, an emphasis mark or a link's target: the sentence runs on through it.
    markup,
    /// A block tag or an escaped line break: it ends a sentence.
    boundary,
    quotation,
    /// Text in parentheses.
    aside,
  };
  Kind kind;
  Span span;
  /// For a quotation or an aside, the text between its marks.
  Span inner;
};

/// The outermost regions of `text[within]`, in order. A Japanese quotation mark that is never
/// closed, or never opened, quotes up to the edge, as it does when a quotation runs over several
/// lines.
void find_regions(std::string_view text, Span within, std::vector<Region>& regions);

/// Whether `text[within]` holds quotations and no word outside them.
bool is_only_quotations(std::string_view text, Span within, const std::vector<Region>& regions);

/// The text with a space for each piece of code, placeholder, URL and markup, in quotations too.
std::string without_syntax(std::string_view text);

/// Whether the line is a Markdown heading.
bool is_heading(std::string_view line);

}  // namespace teinei::text
