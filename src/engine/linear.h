#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/kernels.h"
#include "engine/products.h"
#include "teinei/translate.h"

namespace teinei::engine {

/// What a layer reads, quantised once however many layers read it.
class LayerInput {
 public:
  /// `x` must outlive its use.
  void assign(const Matrix<float>& x, Precision precision);

  /// Whether layers spread their work over the threads of the current task arena.
  bool shares_work = false;

 private:
  friend class Linear;
  const Matrix<float>* floats_ = nullptr;
  Matrix<std::uint8_t> bytes_;
  std::vector<RowRange> ranges_;
};

/// A linear layer, its weights packed once. It is immutable: share one between threads.
class Linear {
 public:
  Linear() = default;
  /// `weights` has one row for each output.
  Linear(std::span<const float> weights, std::vector<float> bias, Precision precision);

  [[nodiscard]] std::size_t outputs() const { return bias_.size(); }
  /// Writes one row of `outputs()` for each row of `input`.
  void apply(const LayerInput& input, float* out, Activation activation = Activation::none) const;
  void apply(const LayerInput& input, Matrix<float>& out,
             Activation activation = Activation::none) const;

 private:
  void apply_block(std::size_t block, const LayerInput& input, float* out,
                   Activation activation) const;

  std::size_t block_outputs_ = 0;
  std::vector<float> bias_;
  std::vector<float> steps_;
  std::vector<float> sums_;
  /// One of these two.
  std::vector<std::unique_ptr<const PackedWeights>> blocks_;
  std::vector<float> floats_;
};

}  // namespace teinei::engine
