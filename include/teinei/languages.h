#pragma once

#include <span>
#include <string_view>

#include "teinei/label.h"

namespace teinei {

struct Language {
  std::string_view tag;
  std::string_view name;
  /// The levels of its address scale, lowest first; none if it has no such scale.
  std::span<const Label> levels;
  bool has_style = false;
};

std::span<const Language> languages();

/// For a tag as people write it: "de", "de_DE", "pt-BR", "JA", "ja_JP.UTF-8". Null if unsupported.
const Language* find_language(std::string_view tag);

/// The language of a text, leaving out its code and placeholders. Null if that is unsure or
/// unsupported. Portuguese comes back as "pt".
const Language* identify_language(std::string_view text);

}  // namespace teinei
