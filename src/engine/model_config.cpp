#include "engine/model_config.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/json_file.h"
#include "io/output_file.h"

namespace teinei::engine {
namespace {

constexpr int kFormatVersion = 1;

ModelConfig interpret(const nlohmann::json& json, const std::string& file) {
  const auto require = [&](bool holds, std::string_view problem) {
    if (!holds) throw Error(file, std::string(problem));
  };
  const auto number = [&](const char* key, int least, int most) {
    const auto value = json.at(key).get<std::int64_t>();
    require(value >= least && value <= most,
            fmt::format("{} is {}, outside {} to {}; restore the file", key, value, least, most));
    return static_cast<int>(value);
  };
  const std::string type = json.at("model_type");
  require(type == "marian" || type == "m2m_100",
          "the model is not a Marian or M2M100 model; choose one that is");
  require(json.value("teinei_format_version", kFormatVersion) <= kFormatVersion,
          "a newer Teinei wrote this model; upgrade Teinei");

  ModelConfig config;
  config.family = type == "marian" ? Family::marian : Family::m2m100;
  config.early_stopping = json.value("early_stopping", nlohmann::json()) == true;
  config.width = number("d_model", 2, 1 << 13);
  config.heads = number("encoder_attention_heads", 1, config.width);
  config.feed_forward = number("encoder_ffn_dim", 1, 1 << 15);
  config.encoder_layers = number("encoder_layers", 1, 64);
  config.decoder_layers = number("decoder_layers", 1, 64);
  config.vocabulary_size = number("vocab_size", 3, 1 << 20);
  config.max_positions = number("max_position_embeddings", 16, 1 << 13);
  config.end_id = number("eos_token_id", 0, config.vocabulary_size - 1);
  config.start_id = number("decoder_start_token_id", 0, config.vocabulary_size - 1);
  config.scale_embedding = json.value("scale_embedding", false);
  config.activation = json.value("activation_function", "gelu");
  if (config.activation == "silu") config.activation = "swish";
  config.max_source_pieces =
      std::clamp(json.value("teinei_max_source_pieces", 200), 4, config.max_positions / 2);
  // Transformers counts the start id too.
  const auto max_length = json.value("max_length", nlohmann::json());
  config.max_output_pieces = max_length.is_number()
                                 ? std::clamp(max_length.get<int>() - 1, 1, config.max_positions)
                                 : config.max_positions;
  require(
      config.activation == "relu" || config.activation == "swish" || config.activation == "gelu",
      "the activation is not relu, swish or gelu; choose another model");
  require(config.width % config.heads == 0 && config.width % 2 == 0 &&
              json.at("decoder_attention_heads") == config.heads &&
              json.at("decoder_ffn_dim") == config.feed_forward &&
              json.value("share_encoder_decoder_embeddings", true),
          "the encoder and decoder must have one shape and one embedding; choose another model");
  return config;
}

}  // namespace

float ModelConfig::embedding_scale() const {
  return scale_embedding ? std::sqrt(static_cast<float>(width)) : 1.0F;
}

std::vector<float> ModelConfig::position_table() const {
  std::vector<float> table(static_cast<std::size_t>(max_positions) * width);
  const int half = width / 2;
  const bool marian = family == Family::marian;
  const int first = marian ? 0 : 2;
  for (int i = 0; i < half; ++i) {
    const double frequency = std::pow(10000.0, -1.0 * i / (marian ? half : half - 1));
    for (int position = 0; position < max_positions; ++position) {
      float* row = &table[static_cast<std::size_t>(position) * width];
      row[i] = static_cast<float>(std::sin((first + position) * frequency));
      row[half + i] = static_cast<float>(std::cos((first + position) * frequency));
    }
  }
  return table;
}

ModelConfig ModelConfig::read(const std::filesystem::path& folder) {
  const auto path = folder / "config.json";
  return io::read_json(path, kModelRemedy,
                       [&](const nlohmann::json& json) { return interpret(json, path.string()); });
}

void ModelConfig::write(const std::filesystem::path& folder) const {
  const nlohmann::json ids{{"bos_token_id", end_id},
                           {"eos_token_id", end_id},
                           {"forced_eos_token_id", end_id},
                           {"pad_token_id", start_id},
                           {"decoder_start_token_id", start_id}};
  nlohmann::json json{{"teinei_format_version", kFormatVersion},
                      {"teinei_max_source_pieces", max_source_pieces},
                      {"model_type", "marian"},
                      {"architectures", {"MarianMTModel"}},
                      {"is_encoder_decoder", true},
                      {"d_model", width},
                      {"encoder_attention_heads", heads},
                      {"decoder_attention_heads", heads},
                      {"encoder_ffn_dim", feed_forward},
                      {"decoder_ffn_dim", feed_forward},
                      {"encoder_layers", encoder_layers},
                      {"decoder_layers", decoder_layers},
                      {"vocab_size", vocabulary_size},
                      {"decoder_vocab_size", vocabulary_size},
                      {"max_position_embeddings", max_positions},
                      {"activation_function", activation},
                      {"scale_embedding", scale_embedding},
                      {"share_encoder_decoder_embeddings", true},
                      {"tie_word_embeddings", true},
                      {"static_position_embeddings", true},
                      {"normalize_before", false},
                      {"normalize_embedding", false},
                      {"add_final_layer_norm", false},
                      {"dropout", 0.1},
                      {"attention_dropout", 0.0},
                      {"activation_dropout", 0.0},
                      {"encoder_layerdrop", 0.0},
                      {"decoder_layerdrop", 0.0},
                      {"init_std", 0.02},
                      {"use_cache", true}};
  json.update(ids);
  io::write_file(folder / "config.json", json.dump(2) + "\n");

  nlohmann::json generation{
      {"max_length", max_positions}, {"num_beams", 4}, {"bad_words_ids", {{start_id}}}};
  generation.update(ids);
  io::write_file(folder / "generation_config.json", generation.dump(2) + "\n");
}

}  // namespace teinei::engine
