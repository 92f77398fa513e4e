#include "engine/transformer.h"

#include <numeric>

namespace teinei::engine {

Transformer::Transformer(const Model& model)
    : model_(model),
      width_(model.config.width),
      scores_(static_cast<std::size_t>(model.config.max_positions + 16) * model.config.heads),
      source_memories_(model.decoder.layers.size()),
      own_memories_(model.decoder.layers.size()) {}

void Transformer::enter(const Stack& stack) {
  if (!stack.first_norm) return input_.assign(x_, model_.precision);
  update_.resize(x_.rows(), width_);
  std::fill_n(update_[0], x_.rows() * width_, 0.0F);
  add_and_norm(*stack.first_norm);
}

void Transformer::add_and_norm(const Norm& norm) {
  Matrix<float>& normal = model_.encoder.first_norm ? normal_ : x_;
  normal.resize(x_.rows(), width_);
  for (std::size_t row = 0; row < x_.rows(); ++row) {
    kernels().add_and_norm(update_[row], norm.gain.data(), norm.bias.data(), width_, x_[row],
                           normal[row]);
  }
  input_.assign(normal, model_.precision);
}

void Transformer::attend(const Attention& attention,
                         const std::function<Memory(std::size_t)>& memory_of) {
  attention.query.apply(input_, update_);
  hidden_.resize(x_.rows(), width_);
  for (std::size_t row = 0; row < x_.rows(); ++row) {
    kernels().attend(update_[row], memory_of(row), model_.config.heads, width_, scores_.data(),
                     hidden_[row]);
  }
  input_.assign(hidden_, model_.precision);
  attention.output.apply(input_, update_);
  add_and_norm(attention.norm);
}

void Transformer::feed_forward(const Layer& layer) {
  layer.expand.apply(input_, hidden_, model_.activation);
  input_.assign(hidden_, model_.precision);
  layer.contract.apply(input_, update_);
  add_and_norm(layer.norm);
}

Memory Transformer::source_memory(const Matrix<float>& memory, std::size_t source) const {
  const std::uint32_t start = source_starts_[source];
  return {memory[0], &source_rows_[start], source_starts_[source + 1] - start};
}

void Transformer::encode(std::span<const Ids> sources) {
  std::vector<std::size_t> source_of_row;
  source_starts_.assign(1, 0);
  for (std::size_t source = 0; source < sources.size(); ++source) {
    source_of_row.insert(source_of_row.end(), sources[source].size(), source);
    source_starts_.push_back(source_of_row.size());
  }
  source_rows_.resize(source_of_row.size());
  std::iota(source_rows_.begin(), source_rows_.end(), 0);
  x_.resize(source_of_row.size(), width_);
  for (std::size_t row = 0; row < x_.rows(); ++row) {
    const std::size_t position = row - source_starts_[source_of_row[row]];
    model_.embed(sources[source_of_row[row]][position], position, x_[row]);
  }
  enter(model_.encoder);
  Matrix<float>& memory = source_memories_[0];
  for (const Layer& layer : model_.encoder.layers) {
    layer.self.memory.apply(input_, memory);
    attend(layer.self, [&](std::size_t row) { return source_memory(memory, source_of_row[row]); });
    feed_forward(layer);
  }
  for (std::size_t i = 0; i < model_.decoder.layers.size(); ++i) {
    model_.decoder.layers[i].source.memory.apply(input_, source_memories_[i]);
    own_memories_[i].resize(0, 2 * width_);
  }
  position_ = 0;
}

void Transformer::decode(std::span<const Step> steps,
                         const std::function<void(int, Matrix<float>&)>& take) {
  const std::size_t first_row = own_memories_[0].rows();
  std::swap(paths_, earlier_paths_);
  paths_.resize(steps.size(), position_ + 1);
  x_.resize(steps.size(), width_);
  for (std::size_t row = 0; row < steps.size(); ++row) {
    if (position_ > 0) std::copy_n(earlier_paths_[steps[row].parent], position_, paths_[row]);
    paths_[row][position_] = first_row + row;
    model_.embed(steps[row].id, position_, x_[row]);
  }
  ++position_;
  enter(model_.decoder);
  for (std::size_t i = 0; i < model_.decoder.layers.size(); ++i) {
    const Layer& layer = model_.decoder.layers[i];
    Matrix<float>& own = own_memories_[i];
    own.resize(first_row + steps.size(), 2 * width_);
    layer.self.memory.apply(input_, own[first_row]);
    attend(layer.self, [&](std::size_t row) { return Memory{own[0], paths_[row], position_}; });
    attend(layer.source,
           [&](std::size_t row) { return source_memory(source_memories_[i], steps[row].source); });
    feed_forward(layer);
  }
  int first_id = 0;
  for (const Linear& block : model_.output) {
    block.apply(input_, hidden_);
    take(first_id, hidden_);
    first_id += static_cast<int>(block.outputs());
  }
}

}  // namespace teinei::engine
