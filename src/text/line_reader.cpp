#include "text/line_reader.h"

#include <fmt/core.h>

#include <algorithm>

namespace teinei::text {
namespace {

std::size_t count_lines(std::string_view text) {
  std::size_t count = 0;
  for (auto at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
    ++count;
  }
  return count;
}

}  // namespace

std::vector<std::string_view> LineBlock::lines() const {
  std::vector<std::string_view> result;
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(line.size() + 1);
    if (line.ends_with('\r')) line.remove_suffix(1);
    result.push_back(line);
  }
  return result;
}

LineReader::LineReader(const std::string& path, const std::string& encoding)
    : source_(path), decoder_(encoding) {}

void LineReader::fill() {
  const std::string_view bytes = source_.read();
  const std::size_t from = pending_.size();
  finished_ = bytes.empty();
  if (!decoder_.decode(bytes, pending_)) failure_ = decoder_.problem();
  if (const auto nul = pending_.find('\0', from); nul != std::string::npos) {
    pending_.resize(nul);
    failure_ = kNulProblem;
  }
  settle_line_ends(from);
  if (std::min(pending_.find('\n', from), pending_.size()) > kMaxLineBytes) {
    pending_.clear();
    failure_ = fmt::format("the line is longer than {} MiB; split it", kMaxLineBytes >> 20);
  }
  if (finished_ && failure_.empty() && !pending_.empty() && pending_.back() != '\n') {
    pending_ += '\n';
  }
}

// Spreadsheets on a Mac end lines with CR alone. In any other file a stray CR is no line end, since
// that would shift one side of a parallel corpus.
void LineReader::settle_line_ends(std::size_t from) {
  if (!ends_with_bare_cr_) {
    const auto first_cr = pending_.find('\r', from > 0 ? from - 1 : 0);
    if (pending_.find('\n', from) != std::string::npos) {
      ends_with_bare_cr_ = false;
    } else if (first_cr != std::string::npos && first_cr + 1 < pending_.size()) {
      ends_with_bare_cr_ = true;
      from = first_cr;
    }
  }
  if (ends_with_bare_cr_.value_or(false)) {
    std::replace(pending_.begin() + static_cast<std::ptrdiff_t>(from), pending_.end(), '\r', '\n');
  }
}

std::optional<LineBlock> LineReader::next_block() {
  std::size_t searched = 0;
  while (pending_.find('\n', searched) == std::string::npos) {
    if (!failure_.empty()) throw Error(name(), next_line_number_, failure_);
    if (finished_) return std::nullopt;
    searched = pending_.empty() ? 0 : pending_.size() - 1;
    fill();
  }
  const std::size_t whole = pending_.rfind('\n') + 1;
  LineBlock block{name(), next_line_number_, std::move(pending_)};
  pending_ = block.text.substr(whole);
  block.text.resize(whole);
  block.line_count = count_lines(block.text);
  next_line_number_ += block.line_count;
  return block;
}

std::optional<std::string_view> LineReader::next_line() {
  if (cursor_ == block_lines_.size()) {
    auto block = next_block();
    if (!block) return std::nullopt;
    block_ = std::move(*block);
    block_lines_ = block_.lines();
    cursor_ = 0;
  }
  return block_lines_[cursor_++];
}

FileSequence::FileSequence(std::vector<std::string> paths, std::string encoding)
    : paths_(std::move(paths)), encoding_(std::move(encoding)) {
  if (paths_.empty()) paths_.emplace_back("-");
}

std::optional<LineBlock> FileSequence::next_block() {
  for (;;) {
    if (auto block = reader_ ? reader_->next_block() : std::nullopt) return block;
    if (next_path_ == paths_.size()) return std::nullopt;
    reader_.emplace(paths_[next_path_++], encoding_);
  }
}

std::vector<std::string> read_lines(const std::string& path, const std::string& encoding) {
  LineReader reader(path, encoding);
  std::vector<std::string> lines;
  while (const auto line = reader.next_line()) lines.emplace_back(*line);
  return lines;
}

}  // namespace teinei::text
