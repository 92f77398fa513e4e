#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "engine/kernels.h"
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

/// One way to multiply in int8. Each rounds its operands so that its sums cannot overflow.
class Products {
 public:
  virtual ~Products() = default;

  [[nodiscard]] virtual std::size_t row_bytes(std::size_t inputs) const = 0;
  virtual RowRange quantize(std::span<const float> row, std::uint8_t* out) const = 0;
  /// The weight that 1 stands for, among those of one output.
  [[nodiscard]] virtual float weight_step(std::span<const float> weights) const = 0;
  /// `weights` has a row of `inputs` for each output.
  virtual std::unique_ptr<const PackedWeights> pack(std::span<std::int8_t> weights,
                                                    std::size_t inputs) const = 0;
};

const Products& onednn_products();
/// Null unless the processor has AVX2 and no VNNI, and `inputs` suits. There, oneDNN lays the
/// weights out again in each product, which takes longer than the product of a few rows.
const Products* avx2_products(std::size_t inputs);

inline const Products& products_for(std::size_t inputs) {
  const Products* avx2 = avx2_products(inputs);
  return avx2 != nullptr ? *avx2 : onednn_products();
}

/// Adds the products of float rows to `out`.
void add_float_products(const Matrix<float>& input, std::span<const float> weights, float* out);

}  // namespace teinei::engine
