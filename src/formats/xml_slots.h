#pragma once

// How a translation is written into an empty XML element. `element` is all of it, and `start_tag`
// its first tag.

#include "formats/document.h"

namespace teinei::formats {

struct XliffUnit {
  /// The whole source element.
  Span source;
  /// In XLIFF 2, the segment's start tag, which holds the state.
  Span segment_tag;
};

/// With an empty `start_tag`, a target is added at `element`.
std::shared_ptr<Slot> xliff_slot(std::string_view file, const XliffUnit& unit, Span start_tag,
                                 Span element);
std::shared_ptr<Slot> android_slot(std::string_view file, Span start_tag, Span element);

}  // namespace teinei::formats
