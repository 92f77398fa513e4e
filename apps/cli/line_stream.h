#pragma once

#include <functional>
#include <string>

#include "commands.h"
#include "text/line_reader.h"

namespace teinei::cli {

/// Prints `render` of each block of the input, in order and as soon as it is ready. Up to `threads`
/// blocks are rendered at once.
void stream_blocks(const Input& input, int threads,
                   const std::function<std::string(const text::LineBlock&)>& render);

}  // namespace teinei::cli
