#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "corpus/parallel_reader.h"
#include "detect/languages.h"
#include "io/output_file.h"
#include "labeller.h"
#include "line_stream.h"
#include "tables.h"

namespace teinei::cli {
namespace {

class DetectRun {
 public:
  explicit DetectRun(const DetectCommand& command) : command_(command) {
    if (!command.source.empty()) sources_.emplace(command.source, command.input.encoding);
    // Only Japanese has the other methods.
    if (!command.language.empty() ||
        (command.options.method != Method::grammar && command.scale != "style")) {
      given_ = &labeller_for(require_language(command.language.empty() ? "ja" : command.language));
    }
  }

  void run() {
    stream_blocks_in_stages(
        command_.input, command_.input.threads, [&](const text::LineBlock& block) -> Render {
          return [this, &labeller = choose_labeller(block), sources = take_sources(block)](
                     const text::LineBlock& same) { return render(same, labeller, sources); };
        });
    if (sources_ && sources_->next_line()) fail_to_align();
    if (command_.summary) print_summary();
  }

 private:
  const Labeller& labeller_for(const Language& language) {
    return labellers_.try_emplace(language.tag, command_, language).first->second;
  }

  /// A file's language is that of its first words.
  const Labeller& choose_labeller(const text::LineBlock& block) {
    if (block.first_line == 1) current_ = given_;
    if (current_ != nullptr) return *current_;
    if (const Language* language = identify_language(block.text))
      return *(current_ = &labeller_for(*language));
    if (has_words(block.text)) {
      throw Error(block.file, block.first_line,
                  "cannot tell the language; give --lang (see `teinei languages`)");
    }
    return labeller_for(require_language(command_.scale == "style" ? "en" : "ja"));
  }

  [[noreturn]] void fail_to_align() {
    while (sources_->next_line()) {
    }
    throw Error(sources_->name(),
                fmt::format("it has {} lines and the text has {}{}; they must match line by line",
                            sources_->line_number(),
                            sources_->line_number() < lines_ ? "at least " : "", lines_));
  }

  std::vector<std::string> take_sources(const text::LineBlock& block) {
    lines_ += block.line_count;
    std::vector<std::string> sources;
    while (sources_ && sources.size() < block.line_count) {
      const auto line = sources_->next_line();
      if (!line) fail_to_align();
      sources.emplace_back(line.value_or(""));
    }
    return sources;
  }

  std::string render(const text::LineBlock& block, const Labeller& labeller,
                     const std::vector<std::string>& sources) {
    std::string out;
    Counts found;
    std::size_t index = 0;
    for (const std::string_view line : block.lines()) {
      const auto label =
          labeller.label(line, sources.empty() ? "" : std::string_view(sources[index++]), out);
      if (command_.summary && !line.empty()) ++found[label];
    }
    const std::scoped_lock lock(mutex_);
    for (const auto& [label, count] : found) counts_[label] += count;
    return command_.summary ? "" : out;
  }

  void print_summary() {
    std::vector<std::string_view> labels;
    for (const auto& [tag, labeller] : labellers_) {
      for (const std::string_view label : labeller.labels()) {
        if (std::ranges::count(labels, label) == 0) labels.push_back(label);
      }
    }
    std::string json;
    for (const std::string_view label : labels)
      json += fmt::format("{}\"{}\":{}", json.empty() ? "" : ",", label, counts_[label]);
    io::write_file(
        "-", command_.format == "jsonl" ? "{" + json + "}\n" : distribution_table(labels, counts_));
  }

  const DetectCommand& command_;
  std::map<std::string_view, Labeller> labellers_;
  const Labeller* given_ = nullptr;
  const Labeller* current_ = nullptr;
  std::optional<text::LineReader> sources_;
  std::size_t lines_ = 0;
  std::mutex mutex_;
  Counts counts_;
};

}  // namespace

int run(const DetectCommand& command) {
  DetectRun(command).run();
  return 0;
}

}  // namespace teinei::cli
