#pragma once

#include <array>
#include <cstdint>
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

/// M2M100 normalises before each block rather than after it, counts positions in its own way, and
/// names both languages by a first piece.
enum class Family : std::uint8_t { marian, m2m100 };

/// The SentencePiece models of the source and the target.
constexpr std::array<const char*, 2> subword_files(Family family) {
  if (family == Family::marian) return {"source.spm", "target.spm"};
  return {"sentencepiece.bpe.model", "sentencepiece.bpe.model"};
}

/// The shape of a model in Hugging Face's layout: what `config.json` says.
struct ModelConfig {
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
  /// Whether a search ends as soon as a whole beam has ended.
  bool early_stopping = false;
  Family family = Family::marian;

  [[nodiscard]] float embedding_scale() const;
  /// `max_positions` rows of `width`: sines in the first half, cosines in the second.
  [[nodiscard]] std::vector<float> position_table() const;

  static ModelConfig read(const std::filesystem::path& folder);
  /// Writes a Marian model's `config.json` and `generation_config.json`.
  void write(const std::filesystem::path& folder) const;
};

}  // namespace teinei::engine
