#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "text/regions.h"

namespace teinei::text {

struct InlineSyntax {
  Region::Kind kind;
  std::size_t size;
};

/// The code span, URL, placeholder or markup that `rest` starts with, if any.
std::optional<InlineSyntax> match_inline_syntax(std::string_view rest);

}  // namespace teinei::text
