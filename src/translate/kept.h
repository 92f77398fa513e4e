#pragma once

#include <optional>

#include "translate/backend.h"

namespace teinei::translate {

/// A stretch of English text that the model should not see.
struct Kept {
  std::size_t size = 0;
  /// An element's own text, or a message's branches, which are translated apart.
  std::vector<Span> inner;
  /// It parts sentences, as a line break or a block tag does.
  bool boundary = false;
  /// If not empty, it is written in the place of the stretch.
  std::string replacement;
};

/// The syntax that `rest` starts with, if any.
std::optional<Kept> match_syntax(std::string_view rest, std::span<const std::string> ignore_tags);

/// The shortcut, path, option or the like that starts at a word's start, if any.
std::optional<Kept> match_code(std::string_view rest);

/// Finds the words of one text that a backend would garble: unknown names, addresses, emoji.
class NameFinder {
 public:
  NameFinder(std::string_view text, const Backend& backend);

  /// The word that starts at `at`, and whether to keep it.
  [[nodiscard]] std::pair<std::size_t, bool> word_at(std::size_t at) const;

 private:
  [[nodiscard]] NameLikeness likeness_of(std::string_view word, std::size_t at) const;

  std::string_view text_;
  const Backend& backend_;
  /// In a title or in shouting, capitals say nothing.
  bool capitals_tell_;
};

}  // namespace teinei::translate
