#pragma once

#include <cmath>

#include "trainer/tensor_files.h"

namespace teinei::trainer {

/// Adam with gradient clipping, and optionally Muon for the layers' matrices. libtorch's optimisers
/// keep their state under pointer values, in a layout that differs between versions; this one's is
/// named, so any build can resume a checkpoint.
class Optimizer {
 public:
  Optimizer(Tensors& parameters, bool muon) : parameters_(parameters) {
    for (const auto& [name, parameter] : parameters) {
      means_[name] = torch::zeros_like(parameter.detach());
      const bool matrix = parameter.dim() == 2 && name.find(".layers.") != std::string::npos;
      if (!muon || !matrix) squares_[name] = torch::zeros_like(parameter.detach());
    }
  }

  /// Applies and clears the gradients. `step` counts from 1.
  void update(int step, double learning_rate) {
    std::vector<torch::Tensor> squared_norms;
    for (const auto& [name, parameter] : parameters_) {
      const auto gradient = parameter.grad().flatten();
      squared_norms.push_back(gradient.dot(gradient));
    }
    const double norm = std::sqrt(torch::stack(squared_norms).sum().item<double>());
    const double clip = std::min(1.0, kMaxNorm / norm);
    const double square_bias = std::sqrt(1 - std::pow(kSquareDecay, step));
    const double size = learning_rate * square_bias / (1 - std::pow(kMeanDecay, step));
    for (auto& [name, parameter] : parameters_) {
      torch::Tensor gradient = std::exchange(parameter.mutable_grad(), {});
      const auto& mean = means_[name].mul_(kMeanDecay).add_(gradient, clip * (1 - kMeanDecay));
      if (!squares_.contains(name)) {
        const auto ahead = gradient.mul_(clip * (1 - kMeanDecay)).add_(mean, kMeanDecay);
        // This makes the step as large as Adam's, so one learning rate serves both.
        const double scale = 0.2 * std::sqrt(std::max(ahead.size(0), ahead.size(1)));
        parameter.detach()
            .mul_(1 - learning_rate * kMatrixDecay)
            .add_(orthogonal(ahead), -learning_rate * scale);
        continue;
      }
      const auto& square = squares_[name]
                               .mul_(kSquareDecay)
                               .addcmul_(gradient, gradient, clip * clip * (1 - kSquareDecay));
      parameter.detach().addcdiv_(mean, torch::sqrt_out(gradient, square).add_(kEpsilon), -size);
    }
  }

  void add_state_to(Tensors& checkpoint) const {
    for (const auto& [name, mean] : means_) checkpoint[kMeanPrefix + name] = mean;
    for (const auto& [name, square] : squares_) checkpoint[kSquarePrefix + name] = square;
  }

  void load(const io::TensorFile& checkpoint) {
    read_tensors(checkpoint, kMeanPrefix, means_);
    read_tensors(checkpoint, kSquarePrefix, squares_);
  }

 private:
  /// The matrix with its singular values brought near 1, by Muon's five Newton-Schulz steps. An
  /// oblong one takes them on its small Gram matrix, which halves their cost.
  static torch::Tensor orthogonal(const torch::Tensor& matrix) {
    if (matrix.size(0) > matrix.size(1)) return orthogonal(matrix.t()).t();
    const bool oblong = matrix.size(1) > 2 * matrix.size(0);
    torch::Tensor x = matrix / (matrix.norm() + kEpsilon);
    torch::Tensor gram = x.mm(x.t());
    torch::Tensor product;
    for (int left = 4; left >= 0; --left) {
      const torch::Tensor factor = torch::addmm(gram, gram, gram, -4.7750, 2.0315);
      factor.diagonal().add_(3.4445);
      if (oblong) {
        product = product.defined() ? factor.mm(product) : factor;
      } else {
        x = factor.mm(x);
      }
      if (left > 0) gram = oblong ? factor.mm(gram).mm(factor.t()) : x.mm(x.t());
    }
    return oblong ? product.mm(x) : x;
  }

  static constexpr double kMeanDecay = 0.9;
  static constexpr double kSquareDecay = 0.98;
  static constexpr double kMatrixDecay = 0.05;
  static constexpr double kEpsilon = 1e-8;
  static constexpr double kMaxNorm = 1.0;
  static constexpr const char* kMeanPrefix = "adam.mean.";
  static constexpr const char* kSquarePrefix = "adam.square.";

  Tensors& parameters_;
  Tensors means_;
  Tensors squares_;
};

}  // namespace teinei::trainer
