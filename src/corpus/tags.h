#pragma once

#include <string>
#include <string_view>

#include "teinei/label.h"

namespace teinei::corpus {

/// "<informal>", "<polite>" or "<formal>".
inline std::string tag_of(Label level) { return "<" + std::string(to_string(level)) + ">"; }

struct TaggedText {
  /// `neutral` when there was no tag.
  Label level = Label::neutral;
  std::string_view text;
};

inline TaggedText split_tag(std::string_view line) {
  if (!line.starts_with('<')) return {Label::neutral, line};
  for (const Label level : kLevels) {
    const std::string tag = tag_of(level);
    if (!line.starts_with(tag)) continue;
    line.remove_prefix(tag.size());
    if (line.starts_with(' ')) line.remove_prefix(1);
    return {level, line};
  }
  return {Label::neutral, line};
}

}  // namespace teinei::corpus
