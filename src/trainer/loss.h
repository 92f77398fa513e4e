#pragma once

#include <ATen/Parallel.h>
#include <torch/types.h>

namespace teinei::trainer {

struct Loss {
  /// The summed negative log-likelihood of the answers, without smoothing.
  double total = 0;
  /// Of the mean label-smoothed cross-entropy with respect to the logits.
  torch::Tensor gradient;
};

/// Overwrites `logits` with the gradient. It works through a few rows at a time, so that on a CPU
/// the largest tensor of a step is read and written once and the rest stays in the cache.
inline Loss cross_entropy(const torch::Tensor& logits, const torch::Tensor& answers,
                          double smoothing) {
  const torch::Tensor values = logits.detach();
  const std::int64_t rows = values.size(0);
  const std::int64_t classes = values.size(1);
  const std::int64_t stride = values.is_cpu() ? std::int64_t{8} * at::get_num_threads() : rows;
  const auto likelihoods = torch::empty({rows, 1}, values.options().dtype(torch::kFloat));
  for (std::int64_t begin = 0; begin < rows; begin += stride) {
    const std::int64_t count = std::min(stride, rows - begin);
    const auto part = values.narrow(0, begin, count);
    const auto due = answers.narrow(0, begin, count).unsqueeze(1);
    const auto probabilities = part.to(torch::kFloat).softmax(1);
    const auto likelihood = probabilities.gather(1, due);
    likelihoods.narrow(0, begin, count).copy_(likelihood);
    part.copy_(probabilities.scatter_(1, due, likelihood - (1 - smoothing))
                   .sub_(smoothing / static_cast<double>(classes))
                   .mul_(1.0 / static_cast<double>(rows)));
  }
  return {-likelihoods.clamp_min(1e-30).log().sum().item<double>(), values};
}

}  // namespace teinei::trainer
