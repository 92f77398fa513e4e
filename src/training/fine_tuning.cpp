#include "training/fine_tuning.h"

#include <random>

#include "engine/weights.h"
#include "io/mapped_file.h"
#include "io/output_file.h"
#include "teinei/error.h"
#include "training/plan.h"
#include "translate/vocabulary.h"

namespace teinei::training {
namespace {

io::TensorBytes view_of(const std::vector<float>& values, io::Shape shape) {
  return {"F32",
          std::move(shape),
          {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)}};
}

}  // namespace

void copy_for_fine_tuning(const std::filesystem::path& original, bool with_tags,
                          const std::filesystem::path& model) {
  engine::ModelConfig config = engine::ModelConfig::read(original);
  if (config.family != engine::Family::marian)
    throw Error(original.string(), "only Marian models can be fine-tuned; choose one");
  const engine::Weights weights(original, config);
  const translate::Vocabulary vocabulary(original);
  const int pad = config.vocabulary_size - 1;
  if (config.start_id != pad || vocabulary.size() != config.vocabulary_size) {
    throw Error(
        original.string(),
        "its decoder does not start with the last id, as Marian's does; choose another model");
  }
  for (const char* name : {"source.spm", "target.spm"})
    io::write_file(model / name, io::MappedFile(original / name, engine::kModelRemedy).bytes());
  vocabulary.copy_to(model, with_tags);
  const int added = translate::Vocabulary(model).size() - config.vocabulary_size;

  std::vector<float> embedding = weights.embedding.floats();
  std::vector<float> bias = weights.output_bias;
  bias.resize(std::min<std::size_t>(bias.size(), pad));
  bias.resize(config.vocabulary_size + added, engine::kNeverOutputBias);
  // Drawn from the other rows' values, the new ones have their scale.
  std::minstd_rand random;
  std::vector<float> rows(static_cast<std::size_t>(added) * config.width);
  for (float& value : rows) value = embedding[random() % embedding.size()];
  embedding.insert(embedding.end() - config.width, rows.begin(), rows.end());

  config.vocabulary_size += added;
  config.start_id += added;
  auto tensors = weights.file.tensors();
  std::erase_if(
      tensors, [](const auto& entry) { return entry.first.find(".layers.") == std::string::npos; });
  tensors["model.shared.weight"] = view_of(embedding, {config.vocabulary_size, config.width});
  tensors["final_logits_bias"] = view_of(bias, {1, config.vocabulary_size});
  io::write_safetensors(first_weights_path(model), tensors, {});
  config.write(model);
}

}  // namespace teinei::training
