#pragma once

#include <memory>
#include <string>
#include <vector>

#include "text/line_reader.h"

namespace teinei::corpus {

struct Pair {
  std::string source;
  std::string target;
  /// A TSV's further columns, with the tab before them.
  std::string rest;
};

/// Streams a parallel corpus: two line-aligned files (source, target), or any number of TSV files
/// with the source in the first column and the target in the second. No paths mean standard input.
class ParallelReader {
 public:
  ParallelReader(std::vector<std::string> paths, std::string encoding);

  /// The next few thousand pairs; none at the end. An empty row is a pair of empty strings.
  std::vector<Pair> next_batch();
  /// The file being read, once a batch has been.
  [[nodiscard]] const std::string& name() const { return first_->name(); }

 private:
  bool next_from_tsv(Pair& pair);
  bool next_from_sides(Pair& pair);

  std::vector<std::string> paths_;
  std::string encoding_;
  std::size_t next_path_ = 0;
  bool checked_ = false;
  bool all_quoted_ = true;
  std::unique_ptr<text::LineReader> first_;
  /// Only for two aligned files.
  std::unique_ptr<text::LineReader> second_;
};

/// The error for two files that should be aligned line by line and are not.
Error unequal_lengths(const std::string& first, std::size_t first_lines, const std::string& second,
                      std::size_t second_lines);

}  // namespace teinei::corpus
