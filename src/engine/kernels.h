#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace teinei::engine {

enum class Activation : std::uint8_t { none, relu, swish, gelu };

/// A quantised row stands for `least + step * byte`.
struct RowRange {
  float least = 0;
  float step = 0;
};

/// For each output of a quantised layer: the weight that 1 stands for, the sum of its weights, and
/// its bias.
struct OutputScales {
  const float* step;
  const float* sum;
  const float* bias;
};

/// Where one query finds what it attends to: `count` rows, each of keys followed by values.
struct Memory {
  const float* base;
  const std::uint32_t* rows;
  std::size_t count;
};

/// The loops between the matrix products. Each works on one row, so that no result depends on the
/// rest of a batch.
struct Kernels {
  RowRange (*quantize)(const float* x, std::size_t size, int most, std::uint8_t* out);
  /// Symmetric. Returns the sum of the rounded weights.
  float (*quantize_weights)(const float* x, std::size_t size, float step, std::int8_t* out);
  void (*dequantize)(const std::int32_t* products, std::size_t size, RowRange range,
                     OutputScales scales, float* out);
  void (*activate)(Activation activation, std::size_t size, float* x);
  /// x += update, then out = layer_norm(x). `out` may be `x`.
  void (*add_and_norm)(const float* update, const float* gain, const float* bias, std::size_t size,
                       float* x, float* out);
  /// `scratch` holds `memory.count + 16` floats for each head.
  void (*attend)(const float* query, Memory memory, std::size_t heads, std::size_t width,
                 float* scratch, float* out);
  /// The least and the largest element.
  std::pair<float, float> (*extremes)(const float* x, std::size_t size);
  float (*sum_of_exponentials)(const float* x, std::size_t size, float shift);
  /// The first index from `from` on whose value exceeds `floor`, or `size`.
  std::size_t (*find_above)(const float* x, std::size_t from, std::size_t size, float floor);
};

/// For the instruction set that oneDNN uses, so ONEDNN_MAX_CPU_ISA caps both.
const Kernels& kernels();

bool has_avx2();
bool has_vnni();

}  // namespace teinei::engine
