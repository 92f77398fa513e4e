#include "classifier/classifier.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "io/output_file.h"
#include "teinei/error.h"

namespace teinei::classifier {
namespace {

constexpr std::array kMagic{'T', 'E', 'I', 'N', 'E', 'I', 'C', 'L'};
constexpr std::uint32_t kFormatVersion = 1;
constexpr const char* kRemedy = "make one with `teinei train classifier`, or copy it again";

/// Little-endian. The buckets follow, four signed bytes each.
struct Header {
  std::array<char, 8> magic = kMagic;
  std::uint32_t version = kFormatVersion;
  std::uint32_t features = 0;
  std::uint32_t bits = 0;
  /// The weight that a stored 1 stands for.
  float scale = 0;
  /// Padded with NUL; an unused label is empty.
  std::array<std::array<char, 16>, kMaxLabels> labels{};
  std::array<char, 8> language{};
  std::array<Scores, kMaxMeasures> measures{};
};

}  // namespace

Scores softmax(Scores scores, std::size_t count) {
  const float highest = *std::max_element(scores.begin(), scores.begin() + count);
  float total = 0;
  for (std::size_t i = 0; i < kMaxLabels; ++i) {
    scores[i] = i < count ? std::exp(std::max(scores[i] - highest, -30.0F)) : 0;
    total += scores[i];
  }
  for (float& score : scores) score /= total;
  return scores;
}

void save(const Weights& weights, const std::filesystem::path& path) {
  float largest = 1e-6F;
  for (const Scores& bucket : weights.buckets) {
    for (const float weight : bucket) largest = std::max(largest, std::abs(weight));
  }
  Header header{.features = static_cast<std::uint32_t>(weights.features),
                .bits = static_cast<std::uint32_t>(weights.bits),
                .scale = largest / 127,
                .measures = weights.measures};
  weights.language.copy(header.language.data(), header.language.size());
  for (std::size_t i = 0; i < weights.labels.size(); ++i) {
    weights.labels[i].copy(header.labels.at(i).data(), header.labels.at(i).size());
  }
  std::vector<std::int8_t> rounded;
  for (const Scores& bucket : weights.buckets) {
    for (const float weight : bucket) {
      rounded.push_back(static_cast<std::int8_t>(std::lround(weight / header.scale)));
    }
  }
  io::OutputFile file(path);
  file.write_raw<Header>({&header, 1});
  file.write_raw<std::int8_t>(rounded);
  file.commit();
}

Classifier::Classifier(const std::filesystem::path& path) : file_(path, kRemedy) {
  const auto require = [&](bool holds, const std::string& problem) {
    if (!holds) throw Error(path.string(), problem + "; " + kRemedy);
  };
  const std::string_view bytes = file_.bytes();
  Header header;
  require(bytes.size() >= sizeof header && bytes.starts_with({kMagic.data(), kMagic.size()}),
          "it is no Teinei classifier");
  std::memcpy(&header, bytes.data(), sizeof header);
  if (header.version > kFormatVersion ||
      header.features > static_cast<std::uint32_t>(kLastFeatureSet)) {
    throw Error(path.string(), "a newer Teinei wrote this classifier; upgrade Teinei");
  }
  for (const auto& label : header.labels) {
    if (label[0] != '\0') labels_.emplace_back(label.begin(), std::ranges::find(label, '\0'));
  }
  require(header.features > 0 && header.bits >= kMinBits && header.bits <= kMaxBits &&
              !labels_.empty() && bytes.size() == sizeof header + (kMaxLabels << header.bits),
          "the classifier is cut off or damaged");
  features_ = static_cast<FeatureSet>(header.features);
  extract_ = extractor_for(
      features_, std::string(header.language.begin(), std::ranges::find(header.language, '\0')));
  bits_ = static_cast<int>(header.bits);
  scale_ = header.scale;
  measures_ = header.measures;
  buckets_ = reinterpret_cast<decltype(buckets_)>(bytes.data() + sizeof header);
}

Scores Classifier::scores(std::string_view text) const {
  thread_local Features features;
  features.hashes.clear();
  features.measures.clear();
  features.value = 1;
  extract_(text, features);
  std::array<std::int64_t, kMaxLabels> sums{};
  for (const std::uint32_t hash : features.hashes) {
    const auto& bucket = buckets_[hash >> (32 - bits_)];
    for (std::size_t i = 0; i < kMaxLabels; ++i) sums[i] += bucket[i];
  }
  Scores scores{};
  for (std::size_t i = 0; i < kMaxLabels; ++i)
    scores[i] = static_cast<float>(sums[i]) * scale_ * features.value;
  for (std::size_t m = 0; m < features.measures.size(); ++m) {
    for (std::size_t i = 0; i < kMaxLabels; ++i)
      scores[i] += measures_[m][i] * features.measures[m];
  }
  return scores;
}

std::size_t Classifier::predict(std::string_view text) const {
  const Scores found = scores(text);
  return std::max_element(found.begin(), found.begin() + labels_.size()) - found.begin();
}

}  // namespace teinei::classifier
