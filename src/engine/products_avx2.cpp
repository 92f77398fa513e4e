#include "engine/products.h"

#ifdef __x86_64__
#include <immintrin.h>

#include <array>
#include <cstring>

#include "engine/kernels.h"

namespace teinei::engine {
namespace {

/// A panel holds, for each four inputs in turn, their weights in 16 outputs: two vectors.
constexpr std::size_t kPanelOutputs = 16;
constexpr std::size_t kGroup = 4;
constexpr std::size_t kTileRows = 4;

template <std::size_t Rows>
[[gnu::target("avx2")]] void multiply_tile(const std::uint8_t* input,
                                           const Matrix<std::int8_t>& panels,
                                           Matrix<std::int32_t>& sums) {
  const std::size_t inputs = panels.columns() / kPanelOutputs;
  const __m256i ones = _mm256_set1_epi16(1);
  for (std::size_t panel = 0; panel < panels.rows(); ++panel) {
    __m256i totals[Rows][2] = {};
    const auto* weights = reinterpret_cast<const __m256i*>(panels[panel]);
    for (std::size_t at = 0; at < inputs; at += kGroup, weights += 2) {
      __builtin_prefetch(weights + 64);
#pragma GCC unroll 4
      for (std::size_t row = 0; row < Rows; ++row) {
        std::int32_t group = 0;
        std::memcpy(&group, input + row * inputs + at, kGroup);
        const __m256i bytes = _mm256_set1_epi32(group);
        totals[row][0] = _mm256_add_epi32(
            totals[row][0], _mm256_madd_epi16(_mm256_maddubs_epi16(bytes, weights[0]), ones));
        totals[row][1] = _mm256_add_epi32(
            totals[row][1], _mm256_madd_epi16(_mm256_maddubs_epi16(bytes, weights[1]), ones));
      }
    }
#pragma GCC unroll 4
    for (std::size_t row = 0; row < Rows; ++row) {
      auto* out = reinterpret_cast<__m256i*>(sums[row] + panel * kPanelOutputs);
      _mm256_store_si256(out, totals[row][0]);
      _mm256_store_si256(out + 1, totals[row][1]);
    }
  }
}

class Avx2Weights : public PackedWeights {
 public:
  Avx2Weights(std::span<const std::int8_t> weights, std::size_t inputs) {
    const std::size_t outputs = weights.size() / inputs;
    panels_.resize((outputs + kPanelOutputs - 1) / kPanelOutputs, inputs * kPanelOutputs);
    std::memset(panels_[panels_.rows() - 1], 0, panels_.columns());
    for (std::size_t output = 0; output < outputs; ++output) {
      std::int8_t* place = panels_[output / kPanelOutputs] + output % kPanelOutputs * kGroup;
      for (std::size_t at = 0; at < inputs; at += kGroup)
        std::memcpy(place + at * kPanelOutputs, &weights[output * inputs + at], kGroup);
    }
  }

  std::size_t multiply(const std::uint8_t* input, std::size_t rows,
                       Matrix<std::int32_t>& sums) const override {
    constexpr std::array kTiles{multiply_tile<1>, multiply_tile<2>, multiply_tile<3>,
                                multiply_tile<kTileRows>};
    rows = std::min(rows, kTileRows);
    sums.resize(rows, panels_.rows() * kPanelOutputs);
    kTiles.at(rows - 1)(input, panels_, sums);
    return rows;
  }

 private:
  Matrix<std::int8_t> panels_;
};

}  // namespace

std::shared_ptr<const PackedWeights> pack_for_avx2(std::span<const std::int8_t> weights,
                                                   std::size_t inputs) {
  return has_avx2_without_vnni() && inputs % kGroup == 0
             ? std::make_shared<Avx2Weights>(weights, inputs)
             : nullptr;
}

}  // namespace teinei::engine
#else
std::shared_ptr<const teinei::engine::PackedWeights> teinei::engine::pack_for_avx2(
    std::span<const std::int8_t> /*weights*/, std::size_t /*inputs*/) {
  return nullptr;
}
#endif
