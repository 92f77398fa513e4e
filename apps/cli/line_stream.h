#pragma once

#include <functional>
#include <string>

#include "commands.h"
#include "text/line_reader.h"

namespace teinei::cli {

using Render = std::function<std::string(const text::LineBlock&)>;

/// Prints `render` of each block of the input, in order and as soon as it is ready. Up to `threads`
/// blocks are rendered at once.
void stream_blocks(const Input& input, int threads, const Render& render);

/// The same for work that depends on earlier lines: `prepare` sees the blocks one by one, in order.
void stream_blocks_in_stages(const Input& input, int threads,
                             const std::function<Render(const text::LineBlock&)>& prepare);

}  // namespace teinei::cli
