#include "corpus/parallel_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "detect/languages.h"
#include "text/csv.h"
#include "text/unicode.h"

namespace teinei::corpus {
namespace {

constexpr std::size_t kBatchPairs = 2048;

bool can_read_twice(const std::string& path) { return std::filesystem::is_regular_file(path); }

bool is_tsv(const std::string& path, const std::string& encoding) {
  if (!can_read_twice(path)) return false;
  if (text::ascii_lower(std::filesystem::path(path).filename().string()).find(".tsv") !=
      std::string::npos) {
    return true;
  }
  text::LineReader reader(path, encoding);
  const auto block = reader.next_block();
  return block && std::ranges::all_of(block->lines(), [](std::string_view line) {
           return line.empty() || line.find('\t') != std::string_view::npos;
         });
}

std::size_t read_to_end(text::LineReader& reader) {
  while (reader.next_line()) {
  }
  return reader.line_number();
}

void require_equal_lengths(text::LineReader& source, text::LineReader& target) {
  const std::size_t source_lines = read_to_end(source);
  const std::size_t target_lines = read_to_end(target);
  if (source_lines != target_lines) {
    throw unequal_lengths(source.name(), source_lines, target.name(), target_lines);
  }
}

bool is_header(const Pair& pair) {
  const auto among = [](const std::string& cell, std::string_view names) {
    return std::ranges::count(text::split(names, ' '), text::ascii_lower(text::trim(cell))) > 0;
  };
  const bool names_language = std::ranges::any_of(languages(), [&](const Language& language) {
    return among(pair.target, text::ascii_lower(language.name));
  });
  return among(pair.source,
               "en en-us en_us en-gb eng english source src original 英語 英文 原文") &&
         (names_language || find_language(pair.target) != nullptr ||
          among(pair.target, "jp jpn target tgt trg translation 日本語 和文 訳文 翻訳"));
}

/// A text may be a quotation itself. A spreadsheet's marks show by being doubled inside, or by
/// being on both cells of every row so far.
void unquote(Pair& pair, bool& all_quoted) {
  const auto source = text::unquoted(pair.source);
  const auto target = text::unquoted(pair.target);
  all_quoted = all_quoted && source && target;
  if (source && (all_quoted || source->find('"') != std::string::npos)) pair.source = *source;
  if (target && (all_quoted || target->find('"') != std::string::npos)) pair.target = *target;
}

void require_english_first(const std::vector<Pair>& pairs, const std::string& file) {
  const auto count = [&](std::string Pair::*side, bool (*holds)(char32_t)) {
    return std::ranges::count_if(
        pairs, [&](const Pair& pair) { return text::any_code_point(pair.*side, holds); });
  };
  if (count(&Pair::source, text::is_hiragana) > count(&Pair::target, text::is_hiragana))
    throw Error(file, "the Japanese side comes first; give the English column or file first");
  const auto is_letter = [](char32_t c) { return c > '9' && text::is_letter_or_digit(c); };
  if (count(&Pair::target, is_letter) > 2 * count(&Pair::source, is_letter) + 2)
    throw Error(file, "the first column or file holds no words; give the English one first");
}

}  // namespace

Error unequal_lengths(const std::string& first, std::size_t first_lines, const std::string& second,
                      std::size_t second_lines) {
  return Error(fmt::format("{} has {} lines but {} has {}; they must match line by line", first,
                           first_lines, second, second_lines));
}

ParallelReader::ParallelReader(std::vector<std::string> paths, std::string encoding)
    : paths_(std::move(paths)), encoding_(std::move(encoding)) {
  if (paths_.empty()) paths_.emplace_back("-");
  if (paths_.size() != 2 || (is_tsv(paths_[0], encoding_) && is_tsv(paths_[1], encoding_))) return;
  // Count first where possible, so that a misaligned corpus gives no output at all.
  if (can_read_twice(paths_[0]) && can_read_twice(paths_[1])) {
    text::LineReader source(paths_[0], encoding_);
    text::LineReader target(paths_[1], encoding_);
    require_equal_lengths(source, target);
  }
  first_ = std::make_unique<text::LineReader>(paths_[0], encoding_);
  second_ = std::make_unique<text::LineReader>(paths_[1], encoding_);
}

std::vector<Pair> ParallelReader::next_batch() {
  std::vector<Pair> batch;
  for (Pair pair; batch.size() < kBatchPairs; pair = {}) {
    if (!(second_ ? next_from_sides(pair) : next_from_tsv(pair))) break;
    if (first_->line_number() > 1 || !is_header(pair)) batch.push_back(std::move(pair));
  }
  if (!batch.empty() && !std::exchange(checked_, true)) require_english_first(batch, name());
  return batch;
}

bool ParallelReader::next_from_sides(Pair& pair) {
  const auto source = first_->next_line();
  const auto target = second_->next_line();
  if (!source || !target) {
    require_equal_lengths(*first_, *second_);
    return false;
  }
  pair.source = *source;
  pair.target = *target;
  return true;
}

bool ParallelReader::next_from_tsv(Pair& pair) {
  std::optional<std::string_view> line;
  while (!first_ || !(line = first_->next_line())) {
    if (next_path_ == paths_.size()) return false;
    first_ = std::make_unique<text::LineReader>(paths_[next_path_++], encoding_);
    all_quoted_ = true;
  }
  const std::string_view row = line.value_or("");
  const std::size_t tab = row.find('\t');
  if (tab == std::string_view::npos) {
    if (text::trim(row).empty()) return true;
    throw Error(first_->name(), first_->line_number(),
                "the line has no tab; give source, tab, target on every line (no title row, no "
                "other separator), or the two sides as two files");
  }
  const std::size_t target_end = std::min(row.find('\t', tab + 1), row.size());
  pair.source = row.substr(0, tab);
  pair.target = row.substr(tab + 1, target_end - tab - 1);
  pair.rest = row.substr(target_end);
  if (!pair.source.empty()) unquote(pair, all_quoted_);
  return true;
}

}  // namespace teinei::corpus
