#pragma once

#include <cmath>

#include "trainer/tensor_files.h"

namespace teinei::trainer {

/// Adam with gradient clipping. libtorch's own keeps its state under pointer values, in a layout
/// that differs between versions; this one's is named, so any build can resume a checkpoint.
class Adam {
 public:
  explicit Adam(Tensors& parameters) : parameters_(parameters) {
    for (const auto& [name, parameter] : parameters) {
      means_[name] = torch::zeros_like(parameter.detach());
      squares_[name] = torch::zeros_like(parameter.detach());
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

  void load(const io::SafetensorsFile& checkpoint) {
    read_tensors(checkpoint, kMeanPrefix, means_);
    read_tensors(checkpoint, kSquarePrefix, squares_);
  }

 private:
  static constexpr double kMeanDecay = 0.9;
  static constexpr double kSquareDecay = 0.98;
  static constexpr double kEpsilon = 1e-8;
  static constexpr double kMaxNorm = 1.0;
  static constexpr const char* kMeanPrefix = "adam.mean.";
  static constexpr const char* kSquarePrefix = "adam.square.";

  Tensors& parameters_;
  Tensors means_;
  Tensors squares_;
};

}  // namespace teinei::trainer
