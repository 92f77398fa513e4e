#pragma once

#include <filesystem>

#include "engine/model_config.h"
#include "io/tensor_file.h"

namespace teinei::engine {

/// A model folder's weights, whichever file and names it has them under.
struct Weights {
  Weights(const std::filesystem::path& folder, const ModelConfig& config) : file(path_in(folder)) {
    // Transformers saves tied tensors under any one of their names.
    std::string name = "model.shared.weight";
    for (const char* other : {"model.encoder.embed_tokens.weight",
                              "model.decoder.embed_tokens.weight", "lm_head.weight"}) {
      if (!file.contains(name) && file.contains(other)) name = other;
    }
    embedding = file.tensor(name, {config.vocabulary_size, config.width});
    output_bias = file.contains("final_logits_bias")
                      ? file.tensor("final_logits_bias", {1, config.vocabulary_size}).floats()
                      : std::vector<float>(config.vocabulary_size);
    drop_source_only_ids(output_bias);
  }

  static void drop_source_only_ids(std::vector<float>& bias) {
    while (bias.size() > 1 && bias.back() <= kNeverOutputBias) bias.pop_back();
  }

  static std::filesystem::path path_in(const std::filesystem::path& folder) {
    const bool pickled =
        !exists(folder / "model.safetensors") && exists(folder / "pytorch_model.bin");
    return folder / (pickled ? "pytorch_model.bin" : "model.safetensors");
  }

  io::TensorFile file;
  io::TensorBytes embedding;
  /// It leaves out the source-only ids at the end.
  std::vector<float> output_bias;
};

}  // namespace teinei::engine
