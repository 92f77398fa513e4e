#pragma once

#include <set>

#include "formats/document.h"
#include "formats/key_path.h"

namespace teinei::formats {

/// Xcode leaves an untranslated string's locale out of its entry. This finds those places as a
/// string catalogue is read.
class XcodeGaps {
 public:
  /// For each object: its path, and the offset just inside its brace.
  void enter(const KeyPath& path, std::size_t offset);
  void leave_untranslated(const KeyPath& path);

  /// An empty segment wherever an entry lacks a locale that others have.
  void add_to(Segments& segments, std::string_view file) const;

 private:
  struct Entry {
    std::string key;
    /// Inside the brace of its localizations or, if it has none, of the entry.
    std::size_t offset = 0;
    bool has_localizations = false;
    bool wanted = true;
    std::set<std::string> locales;
  };
  std::vector<Entry> entries_;
  std::set<std::string> locales_;
};

}  // namespace teinei::formats
