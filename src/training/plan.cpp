#include "training/plan.h"

#include <fmt/core.h>

#include <cmath>

#include "io/json_file.h"
#include "io/output_file.h"

namespace teinei::training {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Recipe, width, heads, feed_forward, encoder_layers,
                                   decoder_layers, vocabulary, max_length, batch_tokens, steps,
                                   warmup, learning_rate, decay, optimizer, from, dropout,
                                   label_smoothing, tags, tag_dropout, formal_repeats, seed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Runtime, device, precision, threads, checkpoint_every)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Plan, recipe, runtime, corpus, target_size, tag_ids)

namespace {
// Covers the plan, the example files and the checkpoint beside it.
constexpr int kFormatVersion = 1;
}  // namespace

Recipe Recipe::preset(std::string_view name) {
  if (name == "paper") {
    return {.width = 512,
            .heads = 8,
            .feed_forward = 2048,
            .encoder_layers = 6,
            .decoder_layers = 6,
            .vocabulary = 32000,
            .batch_tokens = 4096,
            .steps = 200000,
            .warmup = 4000,
            .learning_rate = 7e-4,
            .decay = "inverse-sqrt"};
  }
  if (name == "small") {
    return {.width = 256,
            .heads = 4,
            .feed_forward = 1024,
            .encoder_layers = 4,
            .decoder_layers = 2,
            .vocabulary = 8000,
            .batch_tokens = 4096,
            .steps = 3400,
            .warmup = 150,
            .learning_rate = 4e-3,
            .decay = "linear",
            .optimizer = "muon",
            .dropout = 0.05,
            .tag_dropout = 0.05};
  }
  if (name == "fine-tuning") {
    return {.batch_tokens = 2048,
            .steps = 2000,
            .warmup = 100,
            .learning_rate = 2e-4,
            .decay = "linear",
            .tag_dropout = 0.05};
  }
  throw Error(fmt::format("unknown preset '{}'; choose small or paper", name));
}

void Recipe::validate() const {
  if (!from.empty()) {
    if (width + heads + feed_forward + encoder_layers + decoder_layers + vocabulary > 0)
      throw Error("--from sets the shape and the vocabulary; leave out the options for them");
  } else if (width % 2 != 0 || width % heads != 0) {
    throw Error(fmt::format("--width {} must be even and a multiple of --heads {}", width, heads));
  }
}

double Recipe::learning_rate_at(int step) const {
  const double now = step;
  if (step <= warmup) return learning_rate * now / warmup;
  if (decay == "linear") return learning_rate * (steps + 1 - now) / (steps + 1 - warmup);
  return learning_rate * std::sqrt(warmup / now);
}

Plan Plan::read(const std::filesystem::path& model) {
  const auto path = plan_path(model);
  return io::read_json(path, "train into a new folder", [&](const nlohmann::json& json) {
    if (json.at("format_version") > kFormatVersion) {
      throw Error(path.string(), "a newer Teinei began this run; upgrade Teinei");
    }
    return json.get<Plan>();
  });
}

void Plan::write(const std::filesystem::path& model) const {
  nlohmann::json json = *this;
  json["format_version"] = kFormatVersion;
  io::write_file(plan_path(model), json.dump(2) + "\n");
}

}  // namespace teinei::training
