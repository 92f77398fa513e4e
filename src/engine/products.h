#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "engine/matrix.h"

namespace teinei::engine {

/// A product may read this many rows of its input, however few it is given.
inline constexpr std::size_t kMostTileRows = 64;

/// Int8 weights, laid out once for the code that multiplies by them. Share one between threads.
class PackedWeights {
 public:
  virtual ~PackedWeights() = default;

  /// Takes some of the first `rows` and returns how many. `sums` gets a row of products for each.
  virtual std::size_t multiply(const std::uint8_t* input, std::size_t rows,
                               Matrix<std::int32_t>& sums) const = 0;
};

/// `weights` has a row of `inputs` for each output.
std::shared_ptr<const PackedWeights> pack_for_onednn(std::span<std::int8_t> weights,
                                                     std::size_t inputs);
/// Null unless the processor has AVX2 and no VNNI. There, oneDNN lays the weights out again in each
/// product, which takes longer than the product of a few rows.
std::shared_ptr<const PackedWeights> pack_for_avx2(std::span<const std::int8_t> weights,
                                                   std::size_t inputs);

/// Adds the products of float rows to `out`.
void add_float_products(const Matrix<float>& input, std::span<const float> weights, float* out);

}  // namespace teinei::engine
