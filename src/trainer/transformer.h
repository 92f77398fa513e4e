#pragma once

#include <torch/types.h>

#include <map>
#include <random>
#include <string>

#include "engine/model_config.h"
#include "io/tensor_file.h"

namespace teinei::trainer {

/// Tensors under the names that Hugging Face's Marian layout gives them.
using Tensors = std::map<std::string, torch::Tensor>;

/// Padded with the model's start id.
struct Batch {
  torch::Tensor source;
  /// The target behind the start id: what the decoder reads.
  torch::Tensor shifted_target;
  /// The places in the flattened `shifted_target` that are no padding, and the id due at each.
  torch::Tensor places;
  torch::Tensor answers;
};

/// A post-norm Marian Transformer for training. Weights and the residual stream are float32, and
/// matrix products run in `product_type`.
class Transformer {
 public:
  /// The softmax covers the first `target_size` ids.
  Transformer(engine::ModelConfig config, int target_size, torch::Device device,
              torch::Dtype product_type, double dropout, std::uint64_t seed);

  Tensors& parameters() { return parameters_; }
  /// Turns dropout on, with masks that depend on `seed` alone.
  void train(std::uint64_t seed);
  void evaluate() { training_ = false; }

  /// One row for each of `batch.places`.
  torch::Tensor logits(const Batch& batch);

  void load(const io::TensorFile& file);
  /// The weights as `model.safetensors` holds them.
  [[nodiscard]] Tensors exported() const;

 private:
  void add_linear(const std::string& name, std::int64_t outputs, std::int64_t inputs, double gain);
  void add_layer(const std::string& name, bool decoder);
  torch::Tensor dropout(const torch::Tensor& x);
  torch::Tensor linear(const std::string& name, const torch::Tensor& x);
  torch::Tensor embed(const torch::Tensor& ids);
  torch::Tensor add_and_norm(const std::string& name, const torch::Tensor& x,
                             const torch::Tensor& update);
  /// Attention to `memory`, or to `x` itself if that is undefined.
  torch::Tensor attention_block(const std::string& name, const torch::Tensor& x,
                                const torch::Tensor& memory, const torch::Tensor& mask);
  torch::Tensor feed_forward_block(const std::string& layer, const torch::Tensor& x);

  engine::ModelConfig config_;
  int target_size_;
  torch::Dtype product_type_;
  double dropout_;
  Tensors parameters_;
  torch::Tensor positions_;
  torch::Tensor dropout_masks_;
  std::mt19937_64 random_;
  bool training_ = false;
};

}  // namespace teinei::trainer
