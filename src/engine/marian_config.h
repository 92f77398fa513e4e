#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace teinei::engine {

/// The output bias of a piece that only the source side uses. It keeps other runtimes from choosing
/// the piece, and tells this one that the piece needs no logit.
inline constexpr float kNeverOutputBias = -10000.0F;
inline constexpr float kLayerNormEpsilon = 1e-5F;
inline constexpr const char* kModelRemedy =
    "a model folder needs config.json, model.safetensors, source.spm, target.spm and vocab.json";

/// The shape of a model in Hugging Face's Marian layout: what `config.json` says.
struct MarianConfig {
  int width = 0;
  int heads = 0;
  int feed_forward = 0;
  int encoder_layers = 0;
  int decoder_layers = 0;
  int vocabulary_size = 0;
  int max_positions = 512;
  int end_id = 0;
  int start_id = 0;
  bool scale_embedding = true;
  /// "relu", "swish" or "gelu".
  std::string activation = "relu";
  /// The longest source, in pieces, that the model should be given: all but one in a hundred of
  /// its training sources were no longer.
  int max_source_pieces = 0;
  /// The most pieces of an output, its end mark among them.
  int max_output_pieces = 0;

  [[nodiscard]] float embedding_scale() const;
  /// `max_positions` rows of `width`: sines in the first half, cosines in the second.
  [[nodiscard]] std::vector<float> position_table() const;

  static MarianConfig read(const std::filesystem::path& folder);
  /// Writes `config.json` and `generation_config.json`.
  void write(const std::filesystem::path& folder) const;
};

}  // namespace teinei::engine
