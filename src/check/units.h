#pragma once

#include <vector>

#include "formats/document.h"
#include "teinei/detect.h"

namespace teinei::checking {

/// What gets one vote and at most one finding: a catalogue's string, or a document's sentence.
struct Unit {
  /// In the segment's text.
  Span span;
  /// Never empty. For Japanese, the endings alone.
  std::vector<Evidence> markers;
};

/// Labels and buttons, such as 保存する, have no markers.
std::vector<Unit> find_units(const formats::Segment& segment, std::string_view source,
                             const Language& language);

/// The edits of a Japanese segment's text that `options` make, but for those in its labels.
Rewrite rewrite_segment(const formats::Segment& segment, RewriteOptions options);

}  // namespace teinei::checking
