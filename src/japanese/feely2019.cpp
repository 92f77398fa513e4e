#include "japanese/feely2019.h"

#include <algorithm>

#include "text/data_table.h"
#include "text/unicode.h"

namespace teinei::japanese {

Detection detect_by_table_3(std::string_view text) {
  static const auto table = [] {
    std::vector<std::pair<Label, std::vector<std::string_view>>> levels;
    for (const text::Row& row : text::read_table("ja/feely2019.tsv", 2)) {
      levels.emplace_back(parse_label(row[0]).value_or(Label::neutral), text::split_words(row[1]));
    }
    return levels;
  }();
  Detection detection;
  for (const auto& [level, forms] : table) {
    for (const std::string_view form : forms) {
      if (const std::size_t at = text.find(form); at != std::string_view::npos) {
        detection.label = level;
        detection.evidence.push_back({{at, at + form.size()}, level, "Table 3"});
      }
    }
    if (detection.label != Label::neutral) break;
  }
  std::ranges::stable_sort(detection.evidence, {}, [](const Evidence& e) { return e.span.begin; });
  return detection;
}

}  // namespace teinei::japanese
