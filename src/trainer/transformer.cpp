#include "trainer/transformer.h"

#include <cmath>

#include "trainer/tensor_files.h"

namespace teinei::trainer {
namespace {

const char* const kEmbedding = "model.shared.weight";
const char* const kOutputBias = "final_logits_bias";
constexpr std::int64_t kDropoutMaskValues = std::int64_t{1} << 23;
constexpr double kMasked = -1e9;

std::string layer_name(bool decoder, int index) {
  return (decoder ? "model.decoder.layers." : "model.encoder.layers.") + std::to_string(index);
}

}  // namespace

Transformer::Transformer(engine::ModelConfig config, int target_size, torch::Device device,
                         torch::Dtype product_type, double dropout, std::uint64_t seed)
    : config_(std::move(config)),
      target_size_(target_size),
      product_type_(product_type),
      dropout_(dropout),
      random_(seed) {
  at::manual_seed(seed);
  parameters_[kEmbedding] =
      torch::randn({config_.vocabulary_size, config_.width}) / std::sqrt(config_.width);
  parameters_[kEmbedding][config_.start_id].zero_();
  parameters_[kOutputBias] = torch::zeros({1, config_.vocabulary_size});
  parameters_[kOutputBias].slice(1, target_size_).fill_(engine::kNeverOutputBias);
  for (int i = 0; i < config_.encoder_layers; ++i) add_layer(layer_name(false, i), false);
  for (int i = 0; i < config_.decoder_layers; ++i) add_layer(layer_name(true, i), true);
  for (auto& [name, tensor] : parameters_) tensor = tensor.to(device).requires_grad_();

  positions_ = torch::tensor(config_.position_table()).view({-1, config_.width}).to(device);
  dropout_masks_ = (torch::rand({kDropoutMaskValues}) >= dropout).to(device, product_type_);
}

void Transformer::add_linear(const std::string& name, std::int64_t outputs, std::int64_t inputs,
                             double gain) {
  const double bound = gain * std::sqrt(6.0 / static_cast<double>(inputs + outputs));
  parameters_[name + ".weight"] = torch::empty({outputs, inputs}).uniform_(-bound, bound);
  parameters_[name + ".bias"] = torch::zeros({outputs});
}

void Transformer::add_layer(const std::string& name, bool decoder) {
  // Small branches keep a post-norm stack stable at a high learning rate.
  constexpr double kGain = 0.6;
  const auto add_norm = [&](const std::string& norm) {
    parameters_[norm + ".weight"] = torch::ones({config_.width});
    parameters_[norm + ".bias"] = torch::zeros({config_.width});
  };
  const auto add_attention = [&](const std::string& attention) {
    for (const char* projection : {".q_proj", ".k_proj", ".v_proj", ".out_proj"}) {
      add_linear(attention + projection, config_.width, config_.width, kGain);
    }
    add_norm(attention + "_layer_norm");
  };
  add_attention(name + ".self_attn");
  if (decoder) add_attention(name + ".encoder_attn");
  add_linear(name + ".fc1", config_.feed_forward, config_.width, kGain);
  add_linear(name + ".fc2", config_.width, config_.feed_forward, kGain);
  add_norm(name + ".final_layer_norm");
}

void Transformer::train(std::uint64_t seed) {
  training_ = true;
  random_.seed(seed);
}

// Drawing fresh random numbers costs a CPU a third as much as the products, so a mask is a random
// window of one long, fixed one.
torch::Tensor Transformer::dropout(const torch::Tensor& x) {
  if (x.numel() > kDropoutMaskValues / 2) return x * torch::rand_like(x).ge(dropout_);
  const auto offset = static_cast<std::int64_t>(random_() % (kDropoutMaskValues - x.numel()));
  return x * dropout_masks_.narrow(0, offset, x.numel()).view(x.sizes());
}

torch::Tensor Transformer::linear(const std::string& name, const torch::Tensor& x) {
  const auto weight = parameters_.at(name + ".weight").to(product_type_);
  const auto bias = parameters_.at(name + ".bias").to(product_type_);
  return torch::addmm(bias, x.reshape({-1, x.size(2)}), weight.t())
      .view({x.size(0), x.size(1), -1});
}

torch::Tensor Transformer::embed(const torch::Tensor& ids) {
  const auto x = torch::embedding(parameters_.at(kEmbedding), ids, config_.start_id) *
                     config_.embedding_scale() +
                 positions_.narrow(0, 0, ids.size(1));
  return training_ ? dropout(x) / (1 - dropout_) : x;
}

torch::Tensor Transformer::add_and_norm(const std::string& name, const torch::Tensor& x,
                                        const torch::Tensor& update) {
  const auto sum = training_ ? x.add(dropout(update).to(torch::kFloat), 1 / (1 - dropout_))
                             : x + update.to(torch::kFloat);
  return torch::layer_norm(sum, {config_.width}, parameters_.at(name + ".weight"),
                           parameters_.at(name + ".bias"), engine::kLayerNormEpsilon);
}

torch::Tensor Transformer::attention_block(const std::string& name, const torch::Tensor& x,
                                           const torch::Tensor& memory, const torch::Tensor& mask) {
  const std::int64_t sentences = x.size(0);
  const std::int64_t length = x.size(1);
  const std::int64_t head_width = config_.width / config_.heads;
  const auto project = [&](const char* projection, const torch::Tensor& input) {
    return linear(name + projection, input)
        .view({sentences, -1, config_.heads, head_width})
        .transpose(1, 2)
        .reshape({sentences * config_.heads, -1, head_width});
  };
  const auto input = x.to(product_type_);
  const auto& attended = memory.defined() ? memory : input;
  const auto scores =
      torch::bmm(project(".q_proj", input), project(".k_proj", attended).transpose(1, 2))
          .to(torch::kFloat)
          .view({sentences, config_.heads, length, -1});
  const auto weights = torch::add(mask, scores, 1 / std::sqrt(head_width)).softmax(-1);
  const auto context =
      torch::bmm(weights.to(product_type_).flatten(0, 1), project(".v_proj", attended))
          .view({sentences, config_.heads, length, head_width})
          .transpose(1, 2)
          .reshape({sentences, length, config_.width});
  return add_and_norm(name + "_layer_norm", x, linear(name + ".out_proj", context));
}

torch::Tensor Transformer::feed_forward_block(const std::string& layer, const torch::Tensor& x) {
  auto hidden = linear(layer + ".fc1", x.to(product_type_));
  if (config_.activation == "relu") {
    hidden = hidden.relu();
  } else {
    hidden = config_.activation == "swish" ? torch::silu(hidden) : torch::gelu(hidden);
  }
  return add_and_norm(layer + ".final_layer_norm", x, linear(layer + ".fc2", hidden));
}

torch::Tensor Transformer::logits(const Batch& batch) {
  const auto source_mask =
      (batch.source == config_.start_id).to(torch::kFloat).unsqueeze(1).unsqueeze(1) * kMasked;
  auto x = embed(batch.source);
  for (int i = 0; i < config_.encoder_layers; ++i) {
    const std::string layer = layer_name(false, i);
    x = feed_forward_block(layer, attention_block(layer + ".self_attn", x, {}, source_mask));
  }
  const auto memory = x.to(product_type_);

  const std::int64_t length = batch.shifted_target.size(1);
  const auto future_mask = torch::full({length, length}, kMasked, positions_.options()).triu(1);
  x = embed(batch.shifted_target);
  for (int i = 0; i < config_.decoder_layers; ++i) {
    const std::string layer = layer_name(true, i);
    x = attention_block(layer + ".self_attn", x, {}, future_mask);
    x = attention_block(layer + ".encoder_attn", x, memory, source_mask);
    x = feed_forward_block(layer, x);
  }
  return torch::addmm(parameters_.at(kOutputBias).narrow(1, 0, target_size_).to(product_type_),
                      x.flatten(0, 1).index_select(0, batch.places).to(product_type_),
                      parameters_.at(kEmbedding).narrow(0, 0, target_size_).to(product_type_).t());
}

void Transformer::load(const io::TensorFile& file) { read_tensors(file, "", parameters_); }

Tensors Transformer::exported() const {
  Tensors tensors;
  for (const auto& [name, tensor] : parameters_) tensors[name] = tensor.detach().to(torch::kHalf);
  return tensors;
}

}  // namespace teinei::trainer
