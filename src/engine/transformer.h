#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engine/model.h"

namespace teinei::engine {

using Ids = std::vector<int>;

/// A hypothesis to advance by one piece.
struct Step {
  /// Its source's place in the batch.
  std::uint32_t source = 0;
  /// The row that it continues, among those of the step before. Unused in the first step.
  std::uint32_t parent = 0;
  int id = 0;
};

/// Runs a model over one batch at a time, keeping keys and values between steps. One for each
/// thread.
class Transformer {
 public:
  explicit Transformer(const Model& model);

  /// For a lone batch, whose products are then spread over the current task arena.
  void share_work(bool shares) { input_.shares_work = shares; }

  /// Starts a batch. Each source ends with the end mark. Nothing is padded.
  void encode(std::span<const Ids> sources);

  /// Gives `take` the next piece's logits, a row for each step, in blocks of ids from `first_id`
  /// on.
  void decode(std::span<const Step> steps,
              const std::function<void(int first_id, Matrix<float>& logits)>& take);

 private:
  /// Makes the embeddings in `x_` the first layer's input.
  void enter(const Stack& stack);
  /// Attention from every row of `x_`, which `input_` must hold quantised.
  void attend(const Attention& attention, const std::function<Memory(std::size_t)>& memory_of);
  void feed_forward(const Layer& layer);
  /// Adds `update_` to `x_`, normalises it and quantises it for the next layer.
  void add_and_norm(const Norm& norm);
  [[nodiscard]] Memory source_memory(const Matrix<float>& memory, std::size_t source) const;

  const Model& model_;
  std::size_t width_;
  Matrix<float> x_;
  Matrix<float> normal_;
  Matrix<float> hidden_;
  Matrix<float> update_;
  LayerInput input_;
  std::vector<float> scores_;

  /// 0, 1, 2 and so on, and where each source's rows start among them.
  std::vector<std::uint32_t> source_rows_;
  std::vector<std::uint32_t> source_starts_;
  /// For each decoder layer. A source's keys and values serve its whole beam, and those of a
  /// hypothesis stay where they were written: `paths_` lists the rows that each one has passed.
  std::vector<Matrix<float>> source_memories_;
  std::vector<Matrix<float>> own_memories_;
  Matrix<std::uint32_t> paths_;
  Matrix<std::uint32_t> earlier_paths_;
  std::size_t position_ = 0;
};

}  // namespace teinei::engine
