// The trainer: the only program that loads libtorch. `teinei train translator` prepares a model
// folder and starts it there.

#include <fmt/core.h>
#include <malloc.h>
#include <torch/cuda.h>
#include <torch/utils.h>

#include <chrono>

#include "io/progress.h"
#include "teinei/error.h"
#include "text/hash.h"
#include "trainer/batch.h"
#include "trainer/loss.h"
#include "trainer/optimizer.h"
#include "training/plan.h"

namespace teinei::trainer {
namespace {
namespace fs = std::filesystem;

torch::Device choose_device(const std::string& name) {
  const bool cuda = torch::cuda::is_available();
  if (name == "cuda" && !cuda) {
    throw Error(
        "this libtorch sees no CUDA device; build against a CUDA libtorch (docs/training.md), or "
        "pass --device cpu");
  }
  return name != "cpu" && cuda ? torch::kCUDA : torch::kCPU;
}

torch::Dtype choose_product_type(const std::string& name, torch::Device device) {
#ifdef __x86_64__
  const bool cpu_has_bf16 = __builtin_cpu_supports("avx512bf16");
#else
  const bool cpu_has_bf16 = false;
#endif
  const bool bf16 = name == "bf16" || (name == "auto" && device.is_cpu() && cpu_has_bf16);
  return bf16 ? torch::kBFloat16 : torch::kFloat;
}

struct Tally {
  double loss = 0;
  double tokens = 0;

  [[nodiscard]] double mean() const { return loss / tokens; }
};

/// Everything random in a step follows from the seed and the step's number, so a resumed run ends
/// with the same weights as an unbroken one.
class Run {
 public:
  explicit Run(fs::path folder)
      : folder_(std::move(folder)),
        plan_(training::Plan::read(folder_)),
        config_(engine::ModelConfig::read(folder_)),
        device_(choose_device(plan_.runtime.device)),
        training_(training::training_examples_path(folder_), config_.vocabulary_size),
        validation_(training::validation_examples_path(folder_), config_.vocabulary_size),
        model_(config_, plan_.target_size, device_,
               choose_product_type(plan_.runtime.precision, device_), recipe().dropout,
               recipe().seed),
        optimizer_(model_.parameters(), recipe().optimizer == "muon") {
    at::set_num_threads(plan_.runtime.threads);
    if (fs::exists(training::checkpoint_path(folder_))) {
      resume();
    } else if (!recipe().from.empty()) {
      model_.load(io::TensorFile(training::first_weights_path(folder_)));
    }
  }

  void finish() {
    io::Progress progress("steps", recipe().steps - step_);
    Tally tally;
    auto since = std::chrono::steady_clock::now();
    int planned = 0;
    for (int epoch = 1; step_ < recipe().steps; ++epoch) {
      for (const auto& indices :
           training::plan_epoch(training_, recipe().batch_tokens, recipe().formal_repeats,
                                text::extend_hash(recipe().seed, epoch))) {
        if (++planned <= step_ || step_ == recipe().steps) continue;
        learn(indices, tally);
        progress.advance(1);
        if (step_ % plan_.runtime.checkpoint_every != 0 && step_ != recipe().steps) continue;
        const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - since;
        const double validation_loss = validate();
        save(validation_loss);
        progress.clear();
        fmt::print(stderr,
                   "step {}/{}  epoch {}  loss {:.3f}  validation {:.3f}  {:.0f} tokens/s\n", step_,
                   recipe().steps, epoch, tally.mean(), validation_loss,
                   tally.tokens / seconds.count());
        tally = {};
        since = std::chrono::steady_clock::now();
      }
    }
    fmt::print(stderr, "{} holds the model with the lowest validation loss, {:.3f}\n",
               folder_.string(), best_loss_);
  }

 private:
  [[nodiscard]] const training::Recipe& recipe() const { return plan_.recipe; }

  void learn(const training::BatchIndices& indices, Tally& tally) {
    std::mt19937_64 random(text::extend_hash(~recipe().seed, ++step_));
    std::bernoulli_distribution drops_tag(recipe().tag_dropout);
    std::vector<training::Example> examples;
    for (const auto index : indices) {
      examples.push_back(training_[index]);
      if (drops_tag(random)) examples.back().level = Label::neutral;
    }
    model_.train(random());
    const Batch batch = make_batch(examples, plan_.tag_ids, config_, device_);
    const auto logits = model_.logits(batch);
    const Loss loss = cross_entropy(logits, batch.answers, recipe().label_smoothing);
    if (!std::isfinite(loss.total)) {
      throw Error(fmt::format("training diverged at step {}; lower --learning-rate", step_));
    }
    logits.backward(loss.gradient);
    optimizer_.update(step_, recipe().learning_rate_at(step_));
    tally.loss += loss.total;
    tally.tokens += static_cast<double>(batch.answers.numel());
  }

  double validate() {
    const torch::NoGradGuard no_gradients;
    model_.evaluate();
    Tally tally;
    for (const auto& indices : training::plan_epoch(validation_, recipe().batch_tokens, 1, 0)) {
      std::vector<training::Example> examples;
      for (const auto index : indices) examples.push_back(validation_[index]);
      const Batch batch = make_batch(examples, plan_.tag_ids, config_, device_);
      tally.loss += cross_entropy(model_.logits(batch), batch.answers, 0).total;
      tally.tokens += static_cast<double>(batch.answers.numel());
    }
    return tally.mean();
  }

  void save(double validation_loss) {
    if (validation_loss < best_loss_) {
      best_loss_ = validation_loss;
      write_tensors(folder_ / "model.safetensors", model_.exported(), {{"format", "pt"}});
    }
    Tensors checkpoint = model_.parameters();
    optimizer_.add_state_to(checkpoint);
    write_tensors(training::checkpoint_path(folder_), checkpoint,
                  {{"step", std::to_string(step_)}, {"best_loss", fmt::format("{}", best_loss_)}});
  }

  void resume() {
    const io::TensorFile checkpoint(training::checkpoint_path(folder_));
    model_.load(checkpoint);
    optimizer_.load(checkpoint);
    step_ = std::stoi(checkpoint.metadata().at("step"));
    best_loss_ = std::stod(checkpoint.metadata().at("best_loss"));
    fmt::print(stderr, "resuming after step {}\n", step_);
  }

  fs::path folder_;
  training::Plan plan_;
  engine::ModelConfig config_;
  torch::Device device_;
  training::ExampleFile training_;
  training::ExampleFile validation_;
  Transformer model_;
  Optimizer optimizer_;
  int step_ = 0;
  double best_loss_ = std::numeric_limits<double>::infinity();
};

}  // namespace
}  // namespace teinei::trainer

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw teinei::Error("start the trainer with `teinei train translator`");
#ifdef __GLIBC__
    // Each step frees and allocates the same large tensors; keep their pages.
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, std::numeric_limits<int>::max());
#endif
    // The moments of unused embeddings decay into denormals, which are slow.
    at::Context::setFlushDenormal(true);
    teinei::trainer::Run(argv[1]).finish();
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "teinei: {}\n", error.what());
    return 2;
  }
}
