#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace teinei::formats {

/// Whether the text is a two-letter language with perhaps a script, a region or a register:
/// "de", "pt_BR", "zh-Hans", "de@formal".
bool is_locale(std::string_view text);
/// The same, for a language that Teinei supports.
bool is_known_locale(std::string_view text);
/// In lower case, with hyphens: one spelling for de_DE, de-DE and Android's de-rDE.
std::string canonical_locale(std::string_view locale);

/// The locale that a path names: de.json, messages_de.properties, de/app.json, values-de, de.lproj.
struct PathLocale {
  /// Empty if it names none.
  std::string locale;
  /// The path up to the locale, which the files of one catalogue share.
  std::string root;
  /// Whether a folder named it by its bare name, as many folders happen to be named: ts, io.
  bool by_plain_folder = false;
  /// Where the English original may be.
  std::vector<std::string> originals;
};
PathLocale locale_in(const std::string& path);

}  // namespace teinei::formats
