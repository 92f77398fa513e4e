#include "engine/model.h"

#include <fmt/core.h>

#include <utility>

#include "parallel/workers.h"

namespace teinei::engine {
namespace {

constexpr std::size_t kOutputBlock = 1024;

class LayerLoader {
 public:
  LayerLoader(const io::TensorFile& file, const ModelConfig& config, Precision precision)
      : file_(file), config_(config), precision_(precision) {}

  [[nodiscard]] Layer load(bool decoder, std::size_t index) const {
    const std::string name =
        fmt::format("model.{}.layers.{}.", decoder ? "decoder" : "encoder", index);
    return {attention(name + "self_attn"), decoder ? attention(name + "encoder_attn") : Attention(),
            linear({name + "fc1"}, config_.feed_forward, config_.width),
            linear({name + "fc2"}, config_.width, config_.feed_forward),
            norm(name + "final_layer_norm")};
  }

  /// Hands each norm that was stored for the block after it to the block before.
  void move_norms_forward(Stack& stack, bool decoder) const {
    Norm* free = &stack.first_norm.emplace();
    for (Layer& layer : stack.layers) {
      for (Norm* own : {&layer.self.norm, decoder ? &layer.source.norm : nullptr, &layer.norm}) {
        if (own != nullptr) *std::exchange(free, own) = *own;
      }
    }
    *free = norm(decoder ? "model.decoder.layer_norm" : "model.encoder.layer_norm");
  }

 private:
  /// One layer whose outputs are those of the named ones in a row.
  [[nodiscard]] Linear linear(const std::vector<std::string>& names, std::int64_t outputs,
                              std::int64_t inputs) const {
    std::vector<float> weights;
    std::vector<float> bias;
    const auto append = [](std::vector<float>& values, const io::TensorBytes& tensor) {
      values.resize(values.size() + tensor.count());
      tensor.read(0, std::span(values).last(tensor.count()));
    };
    for (const std::string& name : names) {
      append(weights, file_.tensor(name + ".weight", {outputs, inputs}));
      append(bias, file_.tensor(name + ".bias", {outputs}));
    }
    return {weights, std::move(bias), precision_};
  }

  [[nodiscard]] Norm norm(const std::string& name) const {
    return {file_.tensor(name + ".weight", {config_.width}).floats(),
            file_.tensor(name + ".bias", {config_.width}).floats()};
  }

  [[nodiscard]] Attention attention(const std::string& name) const {
    const int width = config_.width;
    return {linear({name + ".q_proj"}, width, width),
            linear({name + ".k_proj", name + ".v_proj"}, width, width),
            linear({name + ".out_proj"}, width, width), norm(name + "_layer_norm")};
  }

  const io::TensorFile& file_;
  const ModelConfig& config_;
  Precision precision_;
};

Activation activation_named(const std::string& name) {
  if (name == "relu") return Activation::relu;
  return name == "swish" ? Activation::swish : Activation::gelu;
}

}  // namespace

Model::Model(const std::filesystem::path& folder, Precision chosen, int threads)
    : config(ModelConfig::read(folder)),
      precision(chosen),
      activation(activation_named(config.activation)),
      weights_(folder, config),
      positions_(config.position_table()) {
  encoder.layers.resize(config.encoder_layers);
  decoder.layers.resize(config.decoder_layers);
  const std::vector<float>& bias = weights_.output_bias;
  output.resize((bias.size() + kOutputBlock - 1) / kOutputBlock);

  const LayerLoader loader(weights_.file, config, precision);
  const std::size_t layers = encoder.layers.size() + decoder.layers.size();
  parallel::for_each_index(layers + output.size(), threads, [&](std::size_t part) {
    if (part < encoder.layers.size()) {
      encoder.layers[part] = loader.load(false, part);
    } else if (part < layers) {
      decoder.layers[part - encoder.layers.size()] =
          loader.load(true, part - encoder.layers.size());
    } else {
      const std::size_t first = (part - layers) * kOutputBlock;
      const auto block =
          std::span(bias).subspan(first, std::min(kOutputBlock, bias.size() - first));
      std::vector<float> weights(block.size() * config.width);
      weights_.embedding.read(first * config.width, weights);
      output[part - layers] = Linear(weights, {block.begin(), block.end()}, precision);
    }
    weights_.file.release();
  });
  if (config.family == Family::m2m100) {
    loader.move_norms_forward(encoder, false);
    loader.move_norms_forward(decoder, true);
  }
}

void Model::embed(int id, std::size_t position, float* out) const {
  const auto width = static_cast<std::size_t>(config.width);
  weights_.embedding.read(id * width, {out, width});
  const float scale = config.embedding_scale();
  const float* offsets = &positions_.at(position * width);
  for (std::size_t i = 0; i < width; ++i) out[i] = out[i] * scale + offsets[i];
}

}  // namespace teinei::engine
