#include <fmt/format.h>

#include <algorithm>

#include "commands.h"
#include "io/output_file.h"
#include "json/results.h"
#include "line_stream.h"
#include "text/code_fences.h"
#include "text/table.h"
#include "translate/catalogue.h"

namespace teinei::cli {
namespace {

constexpr std::size_t kWarningsShown = 20;

class TranslateRun {
 public:
  explicit TranslateRun(const TranslateCommand& command)
      : command_(command), translator_(command.model) {
    const Language* language = find_language(translator_.language());
    if (command.formality == "all" && language != nullptr)
      levels_.assign(language->levels.begin(), language->levels.end());
    if (levels_.empty())
      levels_ = {parse_label(command.formality)
                     .value_or(command.formality == "all" ? Label::polite : Label::neutral)};
  }

  int run() {
    for (const std::string& path :
         command_.input.files.empty() ? std::vector<std::string>{"-"} : command_.input.files) {
      const formats::Format* format = formats::format_named(command_.input_format, path);
      if (std::filesystem::is_directory(path)) throw Error(path, "it is a folder; name its files");
      if (format != nullptr && format->has_entries) {
        fill(path, *format);
      } else if (command_.in_place) {
        throw Error(path, "--in-place fills only catalogues; leave it out for lines of text");
      } else {
        // The translator uses every core on each block.
        stream_blocks({{path}, command_.input.encoding}, 1,
                      [&](const text::LineBlock& block) { return render(block); });
      }
    }
    if (misses_ > 0)
      fmt::print(stderr,
                 "{} of {} translations missed the level; `met` in --format jsonl says which\n",
                 misses_, total_);
    if (doubtful_ > 0) {
      fmt::print(stderr,
                 "{} of {} translations are doubtful; have them checked, or use a larger model "
                 "(`teinei models get`, --model or --endpoint)\n",
                 doubtful_, total_);
    }
    return command_.strict && misses_ + doubtful_ > 0 ? 1 : 0;
  }

 private:
  [[nodiscard]] TranslateOptions options_at(Label level) const {
    TranslateOptions options = command_.options;
    options.formality = level;
    return options;
  }

  void tally(const Translation& translation, const std::string& file, std::size_t line,
             std::string_view outcome = "") {
    ++total_;
    misses_ += translation.met ? 0 : 1;
    if (translation.doubts.empty() || (++doubtful_ > kWarningsShown && outcome.empty())) return;
    std::vector<std::string_view> names;
    for (const Doubt doubt : translation.doubts) names.push_back(to_string(doubt));
    fmt::print(stderr, "{}:{}: doubtful translation ({}){}\n", file, line, fmt::join(names, ", "),
               outcome);
  }

  std::string render(const text::LineBlock& block) {
    const auto lines = block.lines();
    if (block.first_line == 1) fences_ = {};
    std::vector<std::string> texts;
    for (const std::string_view line : lines) texts.emplace_back(fences_.is_code(line) ? "" : line);
    std::vector<std::vector<Translation>> by_level;
    for (const Label level : levels_)
      by_level.push_back(translator_.translate_batch(texts, options_at(level)));
    const bool as_json = command_.format == "jsonl";
    std::string out;
    for (std::size_t i = 0; i < texts.size(); ++i) {
      for (std::size_t level = 0; level < levels_.size(); ++level) {
        Translation& translation = by_level[level][i];
        if (texts[i].empty() && (as_json || level == 0)) translation.text = lines[i];
        if (!texts[i].empty()) tally(translation, block.file, block.first_line + i);
        if (as_json && levels_.size() > 1)
          out += fmt::format("{}\"{}\":", level == 0 ? "{" : ",", to_string(levels_[level]));
        if (as_json) {
          json::append(out, translation);
        } else {
          out.append(level > 0 && !texts[i].empty() ? "\t" : "").append(translation.text);
        }
      }
      out += as_json && levels_.size() > 1 ? "}\n" : "\n";
    }
    return out;
  }

  void fill(const std::string& path, const formats::Format& format) {
    if (levels_.size() > 1 || command_.format != "text")
      throw Error(path,
                  "a catalogue takes one level and keeps its format; for lines of text pass "
                  "--input-format text");
    const formats::Document document(format, path, text::read_bytes(path), command_.input.encoding);
    const auto filled = translate::fill_catalogue(document, translator_, options_at(levels_[0]));
    if (!command_.in_place || path == "-") {
      io::write_file("-", filled.bytes);
    } else if (filled.bytes != document.file().bytes()) {
      apply({path, document.file().bytes(), filled.bytes});
    }
    for (const auto& entry : filled.entries) {
      const std::string key = text::printable(entry.key);
      if (entry.translation)
        tally(*entry.translation, path, entry.line, ", so '" + key + "' stays empty");
      if (!entry.translation)
        fmt::print(stderr, "{}:{}: '{}' has no English text here or in an English file beside it\n",
                   path, entry.line, key);
      if (entry.is_written()) fmt::print(stderr, "{}:{}: review '{}'\n", path, entry.line, key);
    }
    fmt::print(
        stderr, "{}: {} of {} empty entries filled, as {}\n", path,
        std::ranges::count_if(filled.entries, &translate::FilledCatalogue::Entry::is_written),
        filled.entries.size(), to_string(filled.level));
  }

  const TranslateCommand& command_;
  Translator translator_;
  std::vector<Label> levels_;
  text::CodeFences fences_;
  std::size_t total_ = 0;
  std::size_t misses_ = 0;
  std::size_t doubtful_ = 0;
};

}  // namespace

int run(const TranslateCommand& command) {
  TranslateCommand settled = command;
  settled.model.threads = command.input.threads;
  return TranslateRun(settled).run();
}

}  // namespace teinei::cli
