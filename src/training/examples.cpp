#include "training/examples.h"

#include <algorithm>
#include <array>
#include <random>

#include "teinei/error.h"

namespace teinei::training {
namespace {
constexpr std::size_t kHeaderSize = 3;
constexpr const char* kRemedy = "train into a new folder";
}  // namespace

void write_example(io::OutputFile& file, const Example& example) {
  const std::array<int, kHeaderSize> header{static_cast<int>(example.level),
                                            static_cast<int>(example.source.size()),
                                            static_cast<int>(example.target.size())};
  file.write_raw<int>(header);
  file.write_raw(example.source);
  file.write_raw(example.target);
}

ExampleFile::ExampleFile(const std::filesystem::path& path, int vocabulary_size)
    : file_(path, kRemedy) {
  std::span rest(reinterpret_cast<const int*>(file_.bytes().data()),
                 file_.bytes().size() / sizeof(int));
  const auto require = [&](bool holds) {
    if (!holds) throw Error(path.string(), std::string("the file is damaged; ") + kRemedy);
  };
  require(!rest.empty());
  while (!rest.empty()) {
    require(rest.size() >= kHeaderSize && rest[0] >= 0 &&
            rest[0] <= static_cast<int>(Label::formal) && rest[1] > 0 && rest[2] > 0);
    const std::size_t length = static_cast<std::size_t>(rest[1]) + rest[2];
    require(rest.size() >= kHeaderSize + length);
    require(std::ranges::all_of(rest.subspan(kHeaderSize, length),
                                [&](int id) { return id >= 0 && id < vocabulary_size; }));
    starts_.push_back(rest.data());
    rest = rest.subspan(kHeaderSize + length);
  }
}

Example ExampleFile::operator[](std::size_t index) const {
  const int* header = starts_[index];
  const std::span source(header + kHeaderSize, header[1]);
  return {static_cast<Label>(header[0]), source, std::span(source.data() + header[1], header[2])};
}

std::vector<BatchIndices> plan_epoch(const ExampleFile& examples, int batch_tokens,
                                     int formal_repeats, std::uint64_t seed) {
  struct Entry {
    std::uint32_t index;
    std::uint32_t source;
    std::uint32_t target;
  };
  std::vector<Entry> entries;
  for (std::uint32_t i = 0; i < examples.size(); ++i) {
    const Example example = examples[i];
    // Room for the tag and the end marks.
    entries.insert(entries.end(), example.level == Label::formal ? formal_repeats : 1,
                   {i, static_cast<std::uint32_t>(example.source.size() + 2),
                    static_cast<std::uint32_t>(example.target.size() + 1)});
  }
  std::mt19937_64 random(seed);
  std::shuffle(entries.begin(), entries.end(), random);
  // Source lengths go up and down in turn, so a batch that spans two target lengths pads little.
  std::stable_sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
    if (a.target != b.target) return a.target < b.target;
    return a.target % 2 == 0 ? a.source < b.source : a.source > b.source;
  });

  std::vector<BatchIndices> batches;
  std::size_t longest = 0;
  for (const Entry& entry : entries) {
    const std::size_t length = std::max(entry.source, entry.target);
    longest = std::max(longest, length);
    if (batches.empty() ||
        (batches.back().size() + 1) * longest > static_cast<std::size_t>(batch_tokens)) {
      batches.emplace_back();
      longest = length;
    }
    batches.back().push_back(entry.index);
  }
  std::shuffle(batches.begin(), batches.end(), random);
  return batches;
}

}  // namespace teinei::training
