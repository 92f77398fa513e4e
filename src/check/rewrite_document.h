#pragma once

#include <vector>

#include "formats/document.h"

namespace teinei::checking {

struct RewrittenDocument {
  formats::Document document;
  /// For each segment of the original. One that was left alone has no edits.
  std::vector<Rewrite> segments;
};

/// Rewrites a file's Japanese strings and prose. Labels, headings and ignored entries stay.
RewrittenDocument rewrite_document(const formats::Document& document,
                                   const RewriteOptions& options);

}  // namespace teinei::checking
