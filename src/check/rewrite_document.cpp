#include "check/rewrite_document.h"

#include "check/units.h"
#include "parallel/workers.h"
#include "text/language_tag.h"

namespace teinei::checking {

RewrittenDocument rewrite_document(const formats::Document& document,
                                   const RewriteOptions& options) {
  const formats::Segments& segments = document.segments();
  std::vector<Rewrite> results(segments.size());
  std::vector<std::vector<Edit>> located(segments.size());
  parallel::for_each_index(segments.size(), options.threads, [&](std::size_t i) {
    const formats::Segment& segment = segments[i];
    const Rewrite unchanged{std::string(segment.text.text())};
    const bool japanese = segment.locale.empty() || text::primary_language(segment.locale) == "ja";
    results[i] = japanese && !segment.ignored && segment.part != formats::Part::heading
                     ? rewrite_segment(segment, options)
                     : unchanged;
    for (const Edit& edit : results[i].edits) {
      if (const auto in_file = document.locate(segment, edit)) located[i].push_back(*in_file);
    }
    if (located[i].size() == results[i].edits.size()) return;
    located[i].clear();
    results[i] = unchanged;
    results[i].notes.push_back(
        {{0, unchanged.text.size()}, "the file's own syntax lies inside a predicate"});
  });
  std::vector<Edit> edits;
  for (const auto& of_segment : located)
    edits.insert(edits.end(), of_segment.begin(), of_segment.end());
  return {document.edited(std::move(edits)), std::move(results)};
}

}  // namespace teinei::checking
