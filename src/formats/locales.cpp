#include "formats/locales.h"

#include <unicode/uloc.h>

#include <algorithm>

#include "teinei/languages.h"
#include "text/unicode.h"

namespace teinei::formats {
namespace {

constexpr auto kNone = std::string_view::npos;

bool is_subtag(std::string_view part) {
  if (part.size() == 2) return *uloc_getISO3Country(("en_" + std::string(part)).c_str()) != '\0';
  for (const std::string_view known :
       {"419", "hans", "hant", "latn", "cyrl", "formal", "informal", "x"}) {
    if (part == known) return true;
  }
  return false;
}

/// Where a locale starts in a file's name without its extension, or npos.
std::size_t locale_start(std::string_view stem) {
  for (std::size_t at = 0; at < stem.size(); ++at) {
    const bool starts_word = at == 0 || std::string_view("._-").find(stem[at - 1]) != kNone;
    // After a hyphen come many words: how-to, check-in.
    if (starts_word && (at == 0 || stem[at - 1] != '-' ? is_locale(stem.substr(at))
                                                       : is_known_locale(stem.substr(at))))
      return at;
  }
  return kNone;
}

}  // namespace

std::string canonical_locale(std::string_view locale) {
  std::string name = text::ascii_lower(locale);
  std::ranges::replace_if(
      name, [](char c) { return c == '_' || c == '@' || c == '+'; }, '-');
  if (name.size() == 6 && name.substr(2, 2) == "-r") name.erase(3, 1);
  return name;
}

bool is_locale(std::string_view text) {
  constexpr std::size_t kLongest = 20;
  if (text.size() < 2 || text.size() > kLongest) return false;
  const std::string name = canonical_locale(text);
  const auto parts = text::split(name, '-');
  return parts[0].size() == 2 && *uloc_getISO3Language(std::string(parts[0]).c_str()) != '\0' &&
         std::all_of(parts.begin() + 1, parts.end(), is_subtag);
}

bool is_known_locale(std::string_view text) {
  return is_locale(text) && find_language(text) != nullptr;
}

PathLocale locale_in(const std::string& path) {
  const auto found = [&](std::size_t begin, std::size_t end, bool by_plain_folder = false) {
    PathLocale result{path.substr(begin, end - begin), path.substr(0, begin), by_plain_folder};
    for (const char* english : {"en", "en-US", "en_US", "Base"})
      result.originals.push_back(result.root + english + path.substr(end));
    // values/strings.xml and messages.properties.
    if (begin > 0 && path[begin - 1] != '/')
      result.originals.push_back(path.substr(0, begin - 1) + path.substr(end));
    return result;
  };
  const std::size_t name = path.rfind('/') + 1;
  const std::size_t extension = std::max(name, std::min(path.rfind('.'), path.size()));
  PathLocale best;
  if (const std::size_t at = locale_start(std::string_view(path).substr(name, extension - name));
      at != kNone) {
    best = found(name + at, extension);
    if (is_known_locale(best.locale)) return best;
  }
  for (std::size_t end = name; end > 1;) {
    --end;
    const std::size_t begin = path.rfind('/', end - 1) + 1;
    const std::string_view folder = std::string_view(path).substr(begin, end - begin);
    const std::size_t lead = folder.starts_with("values-b+") ? 9
                             : folder.starts_with("values-") ? 7
                                                             : 0;
    const std::size_t tail = folder.ends_with(".lproj") ? 6 : 0;
    const std::string_view locale = folder.substr(lead, folder.size() - lead - tail);
    if (is_known_locale(locale) || (best.locale.empty() && is_locale(locale)))
      return found(begin + lead, end - tail, lead + tail == 0);
    end = begin;
  }
  return best;
}

}  // namespace teinei::formats
