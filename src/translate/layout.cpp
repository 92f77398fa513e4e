#include "translate/layout.h"

#include <algorithm>

#include "formats/parsers.h"
#include "text/unicode.h"
#include "translate/kept.h"
#include "translate/numbers.h"
#include "translate/prose.h"

namespace teinei::translate {
namespace {

constexpr int kMaxDepth = 16;

/// The size of the entity for an apostrophe that `rest` starts with, or 0. It is part of a word.
std::size_t escaped_apostrophe(std::string_view rest, bool in_message) {
  if (in_message && rest.starts_with("''")) return 2;
  for (const std::string_view entity : {"&apos;", "&#39;", "&#x27;", "&rsquo;"}) {
    if (rest.starts_with(entity)) return entity.size();
  }
  return 0;
}

/// The size of a line's indentation with its bullet, number or heading mark.
std::size_t prefix_size(std::string_view line) {
  const std::size_t start = std::min(line.find_first_not_of(' '), line.size());
  std::size_t end = line.find_first_not_of("0123456789", start);
  const bool numbered = end > start && end <= start + 2 && end < line.size() &&
                        (line[end] == '.' || line[end] == ')');
  end = numbered ? end + 1 : line.find_first_not_of("#>*+-", start);
  if (end >= line.size() || line[end] != ' ') return start;
  const std::string_view box = line.substr(++end, 4);
  return box == "[ ] " || box == "[x] " || box == "[X] " ? end + box.size() : end;
}

struct Place {
  int depth = 0;
  bool in_message = false;
  Setting setting = Setting::text;
};

/// Tells a text's syntax from its words.
class Reader {
 public:
  Reader(Layout& layout, const Backend& backend, std::span<const std::string> ignore_tags,
         Place place)
      : layout_(layout), backend_(backend), ignore_tags_(ignore_tags), place_(place) {}

  Parts read(std::string_view text) {
    if (place_.depth > kMaxDepth) {
      layout_.whole = false;
      return {{std::string(text)}};
    }
    const formats::Branching branching = formats::branches_of(text);
    if (!branching.hoisted.empty()) return inner_reader(true).read(branching.hoisted);
    layout_.whole = layout_.whole && !branching.inside_words;
    if (!branching.branches.empty()) return parts_of(text, {text.size(), branching.branches}, true);
    const NameFinder names(text, backend_);
    Prose prose(layout_, backend_, place_.setting);
    for (std::size_t at = 0; at < text.size();) at += read_next(text, at, names, prose);
    return prose.finish();
  }

 private:
  /// Returns how many bytes it read.
  std::size_t read_next(std::string_view text, std::size_t at, const NameFinder& names,
                        Prose& prose) {
    const std::string_view rest = text.substr(at);
    if (const std::size_t size = at == 0 || text[at - 1] == '\n' ? prefix_size(rest) : 0;
        size > 0) {
      prose.add_boundary({{std::string(rest.substr(0, size))}});
      return size;
    }
    if (const std::size_t size = escaped_apostrophe(rest, place_.in_message); size > 0) {
      prose.add_words("'");
      return size;
    }
    std::optional<Kept> kept = match_kept(text, at);
    if (!kept) {
      const auto [size, keep] = names.word_at(at);
      if (!keep && !Prose::is_reserved(rest.substr(0, size))) {
        prose.add_words(rest.substr(0, size));
        return size;
      }
      kept = Kept{size};
    }
    Parts parts =
        kept->replacement.empty() ? parts_of(rest, *kept, false) : Parts{{kept->replacement}};
    if (!kept->boundary)
      return kept->size + prose.add_kept(std::move(parts), rest.substr(kept->size));
    prose.add_boundary(parts);
    return kept->size;
  }

  std::optional<Kept> match_kept(std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    if (place_.in_message && rest.starts_with("'#'")) return Kept{3};
    if (place_.in_message && rest.starts_with('#')) return Kept{1};
    if (auto syntax = match_syntax(rest, ignore_tags_)) return syntax;
    // A menu's access key, as in &File, belongs to a letter that the translation may lack.
    if (rest.starts_with('&') && rest.size() > 2 &&
        std::isalpha(static_cast<unsigned char>(rest[1])) != 0 &&
        std::islower(static_cast<unsigned char>(rest[2])) != 0)
      layout_.whole = false;
    if (at > 0 && std::string_view(" \n(\"'$").find(text[at - 1]) == std::string_view::npos)
      return std::nullopt;
    auto quantity = match_quantity(rest, backend_.language().starts_with("ja"));
    return quantity ? quantity : match_code(rest);
  }

  [[nodiscard]] Reader inner_reader(bool branch) const {
    return {layout_,
            backend_,
            ignore_tags_,
            {place_.depth + 1, place_.in_message || branch,
             std::max(place_.setting, branch ? Setting::message : Setting::element)}};
  }

  Parts parts_of(std::string_view rest, const Kept& kept, bool branches) {
    Parts parts;
    std::size_t at = 0;
    for (const Span inner : kept.inner) {
      parts.push_back({std::string(rest.substr(at, inner.begin - at))});
      std::ranges::move(inner_reader(branches).read(inner.of(rest)), std::back_inserter(parts));
      at = inner.end;
    }
    parts.push_back({std::string(rest.substr(at, kept.size - at))});
    return parts;
  }

  Layout& layout_;
  const Backend& backend_;
  std::span<const std::string> ignore_tags_;
  Place place_;
};

}  // namespace

Layout::Layout(std::string_view text, const Backend& backend,
               std::span<const std::string> ignore_tags) {
  if (!text::trim(text).empty()) parts_ = Reader(*this, backend, ignore_tags, {}).read(text);
}

}  // namespace teinei::translate
