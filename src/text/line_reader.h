#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/byte_source.h"
#include "teinei/error.h"
#include "text/decoder.h"

namespace teinei::text {

inline constexpr std::size_t kMaxLineBytes = std::size_t{16} << 20;

/// Consecutive whole lines of one file, as UTF-8.
struct LineBlock {
  std::string file;
  std::size_t first_line = 1;
  /// Every line ends with "\n" or "\r\n".
  std::string text;
  std::size_t line_count = 0;

  /// The lines without their ends.
  [[nodiscard]] std::vector<std::string_view> lines() const;
};

/// The "\n" or "\r\n" after one of `LineBlock::lines()`.
inline std::string_view line_end(std::string_view line) {
  return *(line.data() + line.size()) == '\r' ? "\r\n" : "\n";
}

/// Streams the lines of a file ("-" for standard input) in constant memory.
/// Lines before a bad one are handed out before the error is thrown.
class LineReader {
 public:
  LineReader(const std::string& path, const std::string& encoding);

  std::optional<LineBlock> next_block();
  /// One line at a time, valid until the next call. Do not mix with `next_block`.
  std::optional<std::string_view> next_line();
  /// The number of the line that `next_line` returned last.
  [[nodiscard]] std::size_t line_number() const { return block_.first_line + cursor_ - 1; }
  [[nodiscard]] const std::string& name() const { return source_.name(); }

 private:
  void fill();
  void settle_line_ends(std::size_t from);

  io::ByteSource source_;
  Decoder decoder_;
  std::string pending_;
  std::size_t next_line_number_ = 1;
  bool finished_ = false;
  std::string failure_;
  std::optional<bool> ends_with_bare_cr_;
  LineBlock block_;
  std::vector<std::string_view> block_lines_;
  std::size_t cursor_ = 0;
};

/// The blocks of several files, one after another. No paths mean standard input.
class FileSequence {
 public:
  FileSequence(std::vector<std::string> paths, std::string encoding);

  std::optional<LineBlock> next_block();

 private:
  std::vector<std::string> paths_;
  std::string encoding_;
  std::size_t next_path_ = 0;
  std::optional<LineReader> reader_;
};

std::vector<std::string> read_lines(const std::string& path, const std::string& encoding);

}  // namespace teinei::text
