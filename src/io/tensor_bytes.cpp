#include "io/tensor_bytes.h"

#include <bit>
#include <cstring>
#include <numeric>

namespace teinei::io {
namespace {

float from_half(std::uint16_t half) {
  // A subnormal is its fraction times 2^-24. Scaling its bits instead would be slow on x86.
  const std::uint32_t magnitude = half & 0x7fffU;
  const auto subnormal =
      std::bit_cast<std::uint32_t>(static_cast<float>(static_cast<int>(magnitude)) * 0x1p-24F);
  const std::uint32_t normal = (magnitude << 13U) + (112U << 23U);
  // A mask, unlike a branch, lets the loop vectorise.
  const std::uint32_t small = magnitude < 0x400U ? ~0U : 0U;
  return std::bit_cast<float>((subnormal & small) | (normal & ~small) | (half & 0x8000U) << 16U);
}

float from_brain_float(std::uint16_t bits) {
  return std::bit_cast<float>(static_cast<std::uint32_t>(bits) << 16U);
}

template <float (*Widen)(std::uint16_t)>
void widen(const char* bytes, std::span<float> values) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    std::uint16_t bits = 0;
    std::memcpy(&bits, bytes + 2 * i, 2);
    values[i] = Widen(bits);
  }
}

}  // namespace

std::size_t TensorBytes::count() const {
  return std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies());
}

bool TensorBytes::is_whole() const {
  if (type == "F32") return bytes.size() == 4 * count();
  return (type == "F16" || type == "BF16") && bytes.size() == 2 * count();
}

void TensorBytes::read(std::size_t first, std::span<float> values) const {
  if (type == "F16") return widen<from_half>(bytes.data() + 2 * first, values);
  if (type == "BF16") return widen<from_brain_float>(bytes.data() + 2 * first, values);
  std::memcpy(values.data(), bytes.data() + 4 * first, values.size_bytes());
}

std::vector<float> TensorBytes::floats() const {
  std::vector<float> values(count());
  read(0, values);
  return values;
}

}  // namespace teinei::io
