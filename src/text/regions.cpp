#include "text/regions.h"

#include <algorithm>
#include <array>

#include "text/inline_syntax.h"
#include "text/unicode.h"

namespace teinei::text {
namespace {

using Kind = Region::Kind;

/// Brackets nested deeper than this read as plain characters.
constexpr std::size_t kMaxDepth = 32;

/// The mark that closes `c`, or 0. Parentheses of either width close each other.
constexpr char32_t closer_of(char32_t c) {
  switch (c) {
    case U'「':
      return U'」';
    case U'『':
      return U'』';
    case U'｢':
      return U'｣';
    case U'“':
      return U'”';
    case U'〝':
      return U'〟';
    case U'«':
      return U'»';
    case U'»':
      return U'«';
    case U'„':
      return U'“';
    case U'"':
    case U'＂':
    case U'”':
      return c;
    case U'(':
    case U'（':
      return U')';
    default:
      return 0;
  }
}

constexpr bool is_corner_closer(char32_t c) { return c == U'」' || c == U'』' || c == U'｣'; }

class Brackets {
 public:
  Brackets(Span within, std::vector<Region>& regions) : within_(within), regions_(regions) {}

  void see(char32_t c, Span mark) {
    if (c == U'）') c = U')';
    for (std::size_t depth = depth_; depth > 0; --depth) {
      // German „ is often closed with whichever mark the keyboard has.
      const char32_t closer = open_.at(depth - 1).closer;
      if (closer != c && (closer != U'“' || (c != U'"' && c != U'”'))) continue;
      close(open_.at(depth - 1), mark);
      depth_ = depth - 1;
      return;
    }
    if (is_corner_closer(c)) {
      close({c, {within_.begin, within_.begin}, 0}, mark);
      depth_ = 0;
    } else if (closer_of(c) != 0 && depth_ < kMaxDepth) {
      open_.at(depth_++) = {closer_of(c), mark, regions_.size()};
    }
  }

  void finish() {
    for (std::size_t depth = 0; depth < depth_; ++depth) {
      if (!is_corner_closer(open_.at(depth).closer)) continue;
      close(open_.at(depth), {within_.end, within_.end});
      return;
    }
  }

 private:
  struct Opening {
    char32_t closer;
    Span mark;
    std::size_t regions_before;
  };

  void close(const Opening& opening, Span mark) {
    regions_.resize(opening.regions_before);
    regions_.push_back({opening.closer == U')' ? Kind::aside : Kind::quotation,
                        {opening.mark.begin, mark.end},
                        {opening.mark.end, mark.begin}});
  }

  Span within_;
  std::vector<Region>& regions_;
  std::array<Opening, kMaxDepth> open_;
  std::size_t depth_ = 0;
};

}  // namespace

void find_regions(std::string_view text, Span within, std::vector<Region>& regions) {
  regions.clear();
  text = text.substr(0, within.end);
  Brackets brackets(within, regions);
  for (std::size_t at = within.begin; at < text.size();) {
    const std::size_t begin = at;
    const char32_t c = next_code_point(text, at);
    if ((c > U'〟' && c < U'＂') || (c > U'»' && c < U'“') || c == ' ' ||
        (c >= 'a' && c <= 'z' && c != 'h' && c != 'w'))
      continue;
    if (const auto syntax = c < 0x80 ? match_inline_syntax(text.substr(begin)) : std::nullopt) {
      at = begin + syntax->size;
      regions.push_back({syntax->kind, {begin, at}, {}});
    } else {
      brackets.see(c, {begin, at});
    }
  }
  brackets.finish();
}

bool is_only_quotations(std::string_view text, Span within, const std::vector<Region>& regions) {
  if (std::ranges::count(regions, Kind::quotation, &Region::kind) == 0) return false;
  const auto has_word = [&](Span gap) { return any_code_point(gap.of(text), is_letter_or_digit); };
  std::size_t at = within.begin;
  for (const Region& region : regions) {
    if (has_word({at, region.span.begin})) return false;
    at = region.span.end;
  }
  return !has_word({at, within.end});
}

std::string without_syntax(std::string_view text) {
  std::string prose;
  while (!text.empty()) {
    const auto syntax = match_inline_syntax(text);
    prose += syntax ? ' ' : text[0];
    text.remove_prefix(syntax ? syntax->size : 1);
  }
  return prose;
}

bool is_heading(std::string_view line) {
  const std::size_t marks = line.find_first_not_of('#');
  return marks >= 1 && marks <= 6 && line[marks] == ' ';
}

}  // namespace teinei::text
