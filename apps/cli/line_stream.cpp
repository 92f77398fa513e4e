#include "line_stream.h"

#include <algorithm>

#include "io/output_file.h"
#include "io/progress.h"
#include "parallel/workers.h"

namespace teinei::cli {

void stream_blocks(const Input& input, int threads,
                   const std::function<std::string(const text::LineBlock&)>& render) {
  io::OutputFile output("-");
  io::Progress progress("lines");
  text::FileSequence files(input.files, input.encoding);
  parallel::run_in_order(threads, [&]() -> parallel::Job {
    auto block = files.next_block();
    if (!block) return {};
    return [&, block = std::move(*block)]() -> parallel::Delivery {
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
