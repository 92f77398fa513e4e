#include "engine/linear.h"

#include <tbb/parallel_for.h>

namespace teinei::engine {
namespace {

/// A block of weights stays in a core's own cache while the rows pass.
constexpr std::size_t kBlockBytes = 128 << 10;
constexpr std::size_t kLeastBlockOutputs = 64;

}  // namespace

void LayerInput::assign(const Matrix<float>& x, Precision precision) {
  floats_ = &x;
  if (precision != Precision::int8) return;
  const Products& products = products_for(x.columns());
  // The padding rows hold anything: their products are never read.
  bytes_.resize(x.rows() + kMostTileRows, products.row_bytes(x.columns()));
  ranges_.resize(x.rows());
  for (std::size_t row = 0; row < x.rows(); ++row)
    ranges_[row] = products.quantize({x[row], x.columns()}, bytes_[row]);
}

Linear::Linear(std::span<const float> weights, std::vector<float> bias, Precision precision)
    : bias_(std::move(bias)) {
  if (precision != Precision::int8) {
    floats_.assign(weights.begin(), weights.end());
    return;
  }
  const std::size_t inputs = weights.size() / outputs();
  block_outputs_ =
      std::max<std::size_t>(kBlockBytes / inputs / kLeastBlockOutputs, 1) * kLeastBlockOutputs;
  const Products& products = products_for(inputs);
  std::vector<std::int8_t> bytes;
  for (std::size_t first = 0; first < outputs(); first += block_outputs_) {
    bytes.resize(std::min(block_outputs_, outputs() - first) * inputs);
    for (std::size_t at = 0; at < bytes.size(); at += inputs) {
      const auto row = weights.subspan(first * inputs + at, inputs);
      steps_.push_back(products.weight_step(row));
      sums_.push_back(kernels().quantize_weights(row.data(), inputs, steps_.back(), &bytes[at]));
    }
    blocks_.push_back(products.pack(bytes, inputs));
  }
}

void Linear::apply_block(std::size_t block, const LayerInput& input, float* out,
                         Activation activation) const {
  const Kernels& run = kernels();
  const std::size_t first = block * block_outputs_;
  const std::size_t size = std::min(block_outputs_, outputs() - first);
  thread_local Matrix<std::int32_t> products;
  for (std::size_t row = 0; row < input.ranges_.size();) {
    const std::size_t taken =
        blocks_[block]->multiply(input.bytes_[row], input.ranges_.size() - row, products);
    for (std::size_t i = 0; i < taken; ++i, ++row) {
      float* result = out + row * outputs() + first;
      run.dequantize(products[i], size, input.ranges_[row],
                     {&steps_[first], &sums_[first], &bias_[first]}, result);
      run.activate(activation, size, result);
    }
  }
}

void Linear::apply(const LayerInput& input, float* out, Activation activation) const {
  const std::size_t rows = input.floats_->rows();
  if (blocks_.empty()) {
    for (std::size_t row = 0; row < rows; ++row) std::ranges::copy(bias_, out + row * outputs());
    add_float_products(*input.floats_, floats_, out);
    kernels().activate(activation, rows * outputs(), out);
  } else if (input.shares_work && blocks_.size() > 1) {
    tbb::parallel_for(
        std::size_t{0}, blocks_.size(),
        [&](std::size_t block) { apply_block(block, input, out, activation); },
        tbb::static_partitioner());
  } else {
    for (std::size_t block = 0; block < blocks_.size(); ++block)
      apply_block(block, input, out, activation);
  }
}

void Linear::apply(const LayerInput& input, Matrix<float>& out, Activation activation) const {
  out.resize(input.floats_->rows(), outputs());
  apply(input, out[0], activation);
}

}  // namespace teinei::engine
