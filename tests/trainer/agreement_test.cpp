// A program of its own, since libtorch and SentencePiece cannot share a process.

#include "../cpp/support.h"
#include "engine/transformer.h"
#include "trainer/batch.h"
#include "trainer/loss.h"
#include "trainer/tensor_files.h"

namespace teinei {
namespace {

constexpr int kTargets = 1100;
// An odd head size and two blocks of logits reach the loops' remainders.
const engine::ModelConfig kConfig{.width = 72,
                                  .heads = 4,
                                  .feed_forward = 100,
                                  .encoder_layers = 2,
                                  .decoder_layers = 2,
                                  .vocabulary_size = 1200,
                                  .start_id = 1199,
                                  .max_source_pieces = 80};

/// The largest difference between the engine's logits and the trainer's, over their spread.
float largest_difference(Precision precision) {
  trainer::Transformer trained(kConfig, kTargets, torch::kCPU, torch::kFloat, 0, 1);
  for (auto& [name, tensor] : trained.parameters()) {
    if (tensor.dim() == 1) tensor.detach().add_(torch::randn_like(tensor), 0.1);
  }
  const testing::ScratchFolder folder;
  kConfig.write(folder.path());
  trainer::write_tensors(folder.path() / "model.safetensors", trained.parameters(), {});

  const std::vector<engine::Ids> sources{{1150, 7, 1160, 9, 12}, {1170}};
  const std::vector<engine::Ids> targets{{5, 1090, 7}, {8, 9, 10}};
  const std::vector<training::Example> examples{{Label::neutral, sources[0], targets[0]},
                                                {Label::neutral, sources[1], targets[1]}};
  const auto expected = trained.logits(trainer::make_batch(examples, {}, kConfig, torch::kCPU))
                            .detach()
                            .view({2, 4, kTargets});

  const engine::Model model(folder.path(), precision, 1);
  engine::Transformer transformer(model);
  auto ended = sources;
  for (engine::Ids& source : ended) source.push_back(kConfig.end_id);
  transformer.encode(ended);
  const auto found = torch::zeros_like(expected);
  for (int position = 0; position < 4; ++position) {
    std::vector<engine::Step> steps;
    for (std::uint32_t i = 0; i < 2; ++i)
      steps.push_back({i, i, position == 0 ? kConfig.start_id : targets[i][position - 1]});
    transformer.decode(steps, [&](int first_id, engine::Matrix<float>& logits) {
      const auto columns = static_cast<std::int64_t>(logits.columns());
      found.select(1, position)
          .narrow(1, first_id, columns)
          .copy_(torch::from_blob(logits[0], {2, columns}));
    });
  }
  return ((found - expected).abs().max() / expected.std()).item<float>();
}

TEST(Engine, FloatLogitsAreTheTrainers) { EXPECT_LT(largest_difference(Precision::float32), 1e-4); }

TEST(Engine, Int8LogitsAreCloseToTheTrainers) {
  EXPECT_LT(largest_difference(Precision::int8), 0.15);
}

TEST(Trainer, TheLossGradientIsAutograds) {
  const auto logits = torch::randn({20, 30}).requires_grad_();
  const auto answers = torch::randint(30, {20}, torch::kLong);
  at::cross_entropy_loss(logits, answers, {}, at::Reduction::Mean, -100, 0.1).backward();
  EXPECT_TRUE(trainer::cross_entropy(logits.detach().clone(), answers, 0.1)
                  .gradient.allclose(logits.grad(), 1e-4, 1e-6));
}

}  // namespace
}  // namespace teinei
