// Without VNNI, widening each pair of byte products to 32 bits costs as much as the products. Here
// a 16-bit lane sums a group of 32 before it is widened. The lane may wrap on the way, but its true
// total fits: by Cauchy-Schwarz it is at most the group's norm in the input times its norm in the
// weights, and the rounding bounds both.

#include "engine/products.h"

#ifdef __x86_64__
#include <immintrin.h>

#include <array>
#include <cmath>
#include <cstring>

namespace teinei::engine {
namespace {

/// A panel holds, for each four inputs in turn, their weights in 16 outputs: two vectors.
constexpr std::size_t kPanelOutputs = 16;
constexpr std::size_t kQuad = 4;
/// A chunk of inputs holds two groups: the first pair of each quad, and the second.
constexpr std::size_t kChunk = 64;
constexpr std::size_t kTileRows = 4;

/// The instruction takes one unsigned operand, so weights are stored with this added. After its
/// bytes, a row has a 16-bit number for each group that takes it off again.
constexpr int kWeightOffset = 128;
/// The instruction saturates if two inputs, times weights of up to 255, pass 16 bits.
constexpr float kLargestPair = 127;
constexpr float kInputNorm = 150;
constexpr float kWeightNorm = 211;
/// Half a step in each of 32 values.
constexpr float kRoundingNorm = 2.83F;
static_assert((kInputNorm + kRoundingNorm) * (kWeightNorm + kRoundingNorm) < 32767);

constexpr int kSwapNeighbours = 0b10110001;

struct Extent {
  float value;
  float pair;
  float norm;
};

[[gnu::target("avx2")]] float largest_lane(__m256 lanes) {
  std::array<float, 8> values{};
  _mm256_storeu_ps(values.data(), lanes);
  return std::ranges::max(values);
}

/// The largest magnitude of one value, of a pair's two together, and of a group.
[[gnu::target("avx2,fma")]] Extent extent_of(std::span<const float> row) {
  __m256 values = {};
  __m256 pairs = {};
  __m256 groups = {};
  for (std::size_t chunk = 0; chunk < row.size(); chunk += kChunk) {
    __m256 squares = {};
    for (std::size_t at = 0; at < kChunk; at += 8) {
      const __m256 x = _mm256_andnot_ps(_mm256_set1_ps(-0.0F), _mm256_loadu_ps(&row[chunk + at]));
      values = _mm256_max_ps(values, x);
      pairs = _mm256_max_ps(pairs, x + _mm256_permute_ps(x, kSwapNeighbours));
      squares += x * x;
    }
    squares += _mm256_permute_ps(squares, kSwapNeighbours);
    groups = _mm256_max_ps(groups, squares + _mm256_permute2f128_ps(squares, squares, 1));
  }
  return {largest_lane(values), largest_lane(pairs), std::sqrt(largest_lane(groups))};
}

[[gnu::target("avx2")]] __m256i rounded(const float* x, float scale) {
  return _mm256_cvtps_epi32(_mm256_loadu_ps(x) * scale);
}

[[gnu::target("avx2")]] void round_row(std::span<const float> row, float scale, std::uint8_t* out) {
  for (std::size_t chunk = 0; chunk < row.size(); chunk += kChunk) {
    __m256i offsets = {};
    for (std::size_t at = chunk; at < chunk + kChunk; at += 32) {
      const float* x = &row[at];
      const __m256i mixed =
          _mm256_packs_epi16(_mm256_packs_epi32(rounded(x, scale), rounded(x + 8, scale)),
                             _mm256_packs_epi32(rounded(x + 16, scale), rounded(x + 24, scale)));
      const __m256i bytes =
          _mm256_permutevar8x32_epi32(mixed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
      std::memcpy(out + at, &bytes, sizeof bytes);
      offsets = _mm256_sub_epi16(
          offsets, _mm256_maddubs_epi16(_mm256_set1_epi8(static_cast<char>(kWeightOffset)), bytes));
    }
    __m128i sums =
        _mm_add_epi16(_mm256_castsi256_si128(offsets), _mm256_extracti128_si256(offsets, 1));
    sums = _mm_add_epi16(sums, _mm_srli_si128(sums, 8));
    sums = _mm_add_epi16(sums, _mm_srli_si128(sums, 4));
    std::memcpy(out + row.size() + chunk / kChunk * kQuad, &sums, kQuad);
  }
}

constexpr std::size_t bytes_of_row(std::size_t inputs) { return inputs + inputs / kChunk * kQuad; }

[[gnu::target("avx2")]] __m256i broadcast_quad(const std::uint8_t* bytes) {
  std::int32_t quad = 0;
  std::memcpy(&quad, bytes, kQuad);
  return _mm256_set1_epi32(quad);
}

template <std::size_t Rows>
[[gnu::target("avx2")]] void multiply_tile(const std::uint8_t* input,
                                           const Matrix<std::uint8_t>& panels,
                                           Matrix<std::int32_t>& sums) {
  const std::size_t inputs = panels.columns() / kPanelOutputs;
  const std::size_t stride = bytes_of_row(inputs);
  const std::size_t outputs = sums.columns();
  const auto* weights = reinterpret_cast<const __m256i*>(panels[0]);
  for (std::int32_t *totals = sums[0], *end = totals + outputs; totals < end;
       totals += kPanelOutputs) {
    for (std::size_t chunk = 0; chunk < inputs; chunk += kChunk) {
      __m256i groups[2 * Rows];
#pragma GCC unroll 8
      for (std::size_t i = 0; i < 2 * Rows; ++i)
        groups[i] = broadcast_quad(input + i / 2 * stride + inputs + chunk / kChunk * kQuad);
#pragma GCC unroll 16
      for (std::size_t at = 0; at < kChunk; at += kQuad, weights += 2) {
        __builtin_prefetch(weights + 64);
#pragma GCC unroll 8
        for (std::size_t i = 0; i < 2 * Rows; ++i) {
          const __m256i quad = broadcast_quad(input + i / 2 * stride + chunk + at);
          groups[i] = _mm256_add_epi16(groups[i], _mm256_maddubs_epi16(weights[i % 2], quad));
          // Otherwise the compiler reorders the sums, and runs out of registers.
          asm("" : "+x"(groups[i]));
        }
      }
#pragma GCC unroll 8
      for (std::size_t i = 0; i < 2 * Rows; ++i) {
        __m256i& total = reinterpret_cast<__m256i*>(totals + i / 2 * outputs)[i % 2];
        const __m256i wide = _mm256_madd_epi16(groups[i], _mm256_set1_epi16(1));
        total = chunk == 0 ? wide : _mm256_add_epi32(total, wide);
      }
    }
  }
}

class Avx2Weights : public PackedWeights {
 public:
  Avx2Weights(std::span<const std::int8_t> weights, std::size_t inputs) {
    const std::size_t outputs = weights.size() / inputs;
    panels_.resize((outputs + kPanelOutputs - 1) / kPanelOutputs, inputs * kPanelOutputs);
    std::memset(panels_[panels_.rows() - 1], kWeightOffset, panels_.columns());
    for (std::size_t output = 0; output < outputs; ++output) {
      std::uint8_t* place = panels_[output / kPanelOutputs] + output % kPanelOutputs * kQuad;
      for (std::size_t at = 0; at < inputs; at += kQuad) {
        std::uint32_t quad = 0;
        std::memcpy(&quad, &weights[output * inputs + at], kQuad);
        quad ^= kWeightOffset * 0x01010101U;
        std::memcpy(place + at * kPanelOutputs, &quad, kQuad);
      }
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
  Matrix<std::uint8_t> panels_;
};

class Avx2Products : public Products {
 public:
  [[nodiscard]] std::size_t row_bytes(std::size_t inputs) const override {
    return bytes_of_row(inputs);
  }

  RowRange quantize(std::span<const float> row, std::uint8_t* out) const override {
    const Extent extent = extent_of(row);
    const float step = std::max(extent.pair / kLargestPair, extent.norm / kInputNorm);
    round_row(row, step > 0 ? 1 / step : 0, out);
    return {0, step};
  }

  [[nodiscard]] float weight_step(std::span<const float> weights) const override {
    const Extent extent = extent_of(weights);
    return std::max(extent.value / 127, extent.norm / kWeightNorm);
  }

  std::unique_ptr<const PackedWeights> pack(std::span<std::int8_t> weights,
                                            std::size_t inputs) const override {
    return std::make_unique<Avx2Weights>(weights, inputs);
  }
};

}  // namespace

const Products* avx2_products(std::size_t inputs) {
  static const Avx2Products products;
  static const bool suits = has_avx2() && !has_vnni();
  return suits && inputs % kChunk == 0 ? &products : nullptr;
}

}  // namespace teinei::engine
#else
const teinei::engine::Products* teinei::engine::avx2_products(std::size_t /*inputs*/) {
  return nullptr;
}
#endif
