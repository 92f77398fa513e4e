#include "line_stream.h"

#include <algorithm>

#include "io/output_file.h"
#include "io/progress.h"
#include "parallel/workers.h"

namespace teinei::cli {

void stream_blocks(const Input& input, int threads, const Render& render) {
  stream_blocks_in_stages(input, threads, [&](const text::LineBlock& /*block*/) { return render; });
}

void stream_blocks_in_stages(const Input& input, int threads,
                             const std::function<Render(const text::LineBlock&)>& prepare) {
  io::OutputFile output("-");
  io::Progress progress("lines");
  text::FileSequence files(input.files, input.encoding);
  parallel::run_in_order(threads, [&]() -> parallel::Job {
    auto block = files.next_block();
    if (!block) return {};
    Render render = prepare(*block);
    return [&, render = std::move(render), block = std::move(*block)]() -> parallel::Delivery {
      return [&, rendered = render(block), lines = block.line_count] {
        progress.clear_for_output();
        output.write(rendered);
        output.flush();
        progress.advance(lines);
      };
    };
  });
}

}  // namespace teinei::cli
