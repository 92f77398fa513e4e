#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "io/mapped_file.h"
#include "io/output_file.h"
#include "teinei/label.h"

namespace teinei::training {

/// One pair as vocabulary ids, without tag or end mark.
struct Example {
  Label level = Label::neutral;
  std::span<const int> source;
  std::span<const int> target;
};

/// Appends 32-bit integers: the level, both lengths, then the ids.
void write_example(io::OutputFile& file, const Example& example);

/// A file of examples, mapped so that a corpus may be larger than memory.
class ExampleFile {
 public:
  ExampleFile(const std::filesystem::path& path, int vocabulary_size);

  [[nodiscard]] std::size_t size() const { return starts_.size(); }
  Example operator[](std::size_t index) const;

 private:
  io::MappedFile file_;
  std::vector<const int*> starts_;
};

using BatchIndices = std::vector<std::uint32_t>;

/// One epoch: examples of like length grouped up to `batch_tokens`, in an order fixed by `seed`.
std::vector<BatchIndices> plan_epoch(const ExampleFile& examples, int batch_tokens,
                                     int formal_repeats, std::uint64_t seed);

}  // namespace teinei::training
