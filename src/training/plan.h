#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace teinei::training {

/// What decides the trained model. A run resumes only with the recipe that it began with.
struct Recipe {
  int width = 0;
  int heads = 0;
  int feed_forward = 0;
  int encoder_layers = 0;
  int decoder_layers = 0;
  /// Pieces a side, at most.
  int vocabulary = 0;
  /// Pairs with more pieces than this on either side are left out.
  int max_length = 80;
  /// Padded tokens of the longer side in one update.
  int batch_tokens = 0;
  int steps = 0;
  int warmup = 0;
  double learning_rate = 0;
  /// After the warm-up: "linear" down to zero at the last step, or "inverse-sqrt".
  std::string decay;
  /// "adam", or "muon" for the layers' matrices.
  std::string optimizer = "adam";
  /// The model that is fine-tuned, which then sets the shape and the vocabulary; or empty.
  std::string from;
  double dropout = 0.1;
  double label_smoothing = 0.1;
  bool tags = true;
  /// The share of pairs shown without their tag, so that a tag stays optional.
  double tag_dropout = 0;
  /// How often an epoch shows each pair tagged formal. Corpora hold about 1% of them.
  int formal_repeats = 1;
  std::uint64_t seed = 1;

  /// "small", "paper", or "fine-tuning", which has no shape of its own.
  static Recipe preset(std::string_view name);
  void validate() const;
  [[nodiscard]] double learning_rate_at(int step) const;
  friend bool operator==(const Recipe&, const Recipe&) = default;
};

/// How to run. These may change when a run resumes.
struct Runtime {
  /// "auto", "cpu" or "cuda".
  std::string device = "auto";
  /// Of matrix products: "auto" (bf16 on a CPU that has it), "fp32" or "bf16".
  std::string precision = "auto";
  int threads = 1;
  /// Steps between validations, each followed by a checkpoint.
  int checkpoint_every = 500;
};

/// What `teinei train translator` hands to the trainer program, in the model folder's `training/`.
struct Plan {
  Recipe recipe;
  Runtime runtime;
  /// A hash of the corpus.
  std::uint64_t corpus = 0;
  /// What the trainer needs of the vocabulary. It cannot load SentencePiece, whose private copy of
  /// protobuf crashes libtorch's.
  int target_size = 0;
  /// In the order of `kLevels`; none for a baseline.
  std::vector<int> tag_ids;

  static Plan read(const std::filesystem::path& model);
  void write(const std::filesystem::path& model) const;
};

inline std::filesystem::path work_folder(const std::filesystem::path& model) {
  return model / "training";
}
inline std::filesystem::path plan_path(const std::filesystem::path& model) {
  return work_folder(model) / "plan.json";
}
inline std::filesystem::path training_examples_path(const std::filesystem::path& model) {
  return work_folder(model) / "train.ids";
}
inline std::filesystem::path validation_examples_path(const std::filesystem::path& model) {
  return work_folder(model) / "valid.ids";
}
inline std::filesystem::path first_weights_path(const std::filesystem::path& model) {
  return work_folder(model) / "first.safetensors";
}
inline std::filesystem::path checkpoint_path(const std::filesystem::path& model) {
  return work_folder(model) / "checkpoint.safetensors";
}

}  // namespace teinei::training
