#include "formats/xcode_gaps.h"

#include <fmt/core.h>

#include "formats/locales.h"
#include "formats/parsers.h"

namespace teinei::formats {

void XcodeGaps::enter(const KeyPath& path, std::size_t offset) {
  if (path.at(0) != "strings") return;
  if (path.depth() == 2) entries_.push_back({std::string(path.at(1)), offset});
  if (entries_.empty() || path.at(2) != "localizations") return;
  Entry& entry = entries_.back();
  if (path.depth() == 3) std::tie(entry.offset, entry.has_localizations) = std::pair(offset, true);
  if (path.depth() == 4 && is_known_locale(path.at(3)) && !path.at(3).starts_with("en"))
    entry.locales.insert(*locales_.emplace(path.at(3)).first);
  // One plain string could not take the place of an English plural's forms.
  if (path.at(4) == "substitutions" || path.at(4) == "variations") entry.wanted = false;
}

void XcodeGaps::leave_untranslated(const KeyPath& path) {
  if (!entries_.empty() && path.at(2) == "shouldTranslate") entries_.back().wanted = false;
}

void XcodeGaps::add_to(Segments& segments, std::string_view file) const {
  for (const Entry& entry : entries_) {
    const bool alone = file[file.find_first_not_of(" \t\r\n", entry.offset)] == '}';
    for (const std::string& locale : locales_) {
      if (!entry.wanted || entry.key.empty() || entry.locales.contains(locale)) continue;
      const auto slot = quoted_slot(
          {entry.offset, entry.offset},
          fmt::format(R"( {}"{}" : {{ "stringUnit" : {{ "state" : "needs_review", "value" : ")",
                      entry.has_localizations ? "" : R"("localizations" : { )", locale),
          fmt::format(R"(" }} }}{}{})", entry.has_localizations ? "" : " }", alone ? "" : ","));
      segments.push_back({.key = entry.key, .source = entry.key, .locale = locale, .slot = slot});
    }
  }
}

}  // namespace teinei::formats
