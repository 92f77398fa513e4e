#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <random>

#include "engine/linear.h"

namespace teinei::engine {
namespace {

/// Each row is multiplied by every row, itself among them, which gives the largest sums there are.
std::vector<float> hard_rows(std::size_t inputs) {
  std::mt19937 random(1);
  std::normal_distribution<float> normal;
  const std::vector<std::function<float(std::size_t)>> kinds{
      [](std::size_t) { return 1.0F; },
      [](std::size_t) { return -3.0F; },
      [](std::size_t) { return 0.0F; },
      [](std::size_t i) { return i % 4 < 2 ? 1.0F : 0.0F; },
      [](std::size_t i) { return i % 2 == 0 ? 1.0F : -1.0F; },
      [](std::size_t i) { return i < 2 ? 5.0F : 0.0F; },
      [](std::size_t i) { return i < 2 ? -5.0F : 0.0F; },
      [](std::size_t i) { return i < 16 ? -1.0F : 0.0F; },
      [&](std::size_t) { return normal(random); },
      [&](std::size_t) { return std::max(normal(random), 0.0F); },
      [&](std::size_t) { return std::pow(normal(random), 3.0F); }};
  std::vector<float> rows;
  for (const auto& kind : kinds) {
    for (std::size_t i = 0; i < inputs; ++i) rows.push_back(kind(i));
  }
  return rows;
}

TEST(Products, Int8SumsNeverOverflow) {
  for (const std::size_t inputs : {40, 64, 512, 2048}) {
    const std::vector<float> rows = hard_rows(inputs);
    const std::size_t count = rows.size() / inputs;
    Matrix<float> x;
    x.resize(count, inputs);
    std::ranges::copy(rows, x[0]);
    LayerInput input;
    input.assign(x, Precision::int8);
    Matrix<float> out;
    Linear(rows, std::vector<float>(count), Precision::int8).apply(input, out);
    const auto dot = [&](std::size_t a, std::size_t b) {
      return std::inner_product(x[a], x[a] + inputs, x[b], 0.0);
    };
    for (std::size_t a = 0; a < count; ++a) {
      for (std::size_t b = 0; b < count; ++b) {
        EXPECT_NEAR(out[a][b], dot(a, b), 0.03 * std::sqrt(dot(a, a) * dot(b, b)))
            << inputs << " inputs, rows " << a << " and " << b;
      }
    }
  }
}

}  // namespace
}  // namespace teinei::engine
