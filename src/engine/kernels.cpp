// Highway compiles this file once for each instruction set.

#include "engine/kernels.h"

#include <oneapi/dnnl/dnnl.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "engine/model_config.h"

#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace teinei::engine::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<float> kAll;
constexpr hn::CappedTag<float, 1> kOne;
constexpr std::size_t kLanes = hn::MaxLanes(kAll);
constexpr float kLowest = std::numeric_limits<float>::lowest();

template <std::size_t Value>
using Constant = std::integral_constant<std::size_t, Value>;

/// Calls `step(tag, index)` for whole vectors, then for the elements left over.
template <class Step>
HWY_INLINE void for_each(std::size_t size, Step step) {
  std::size_t i = 0;
  for (; i + kLanes <= size; i += kLanes) step(kAll, i);
  for (; i < size; ++i) step(kOne, i);
}

/// The sum of `term(tag, index)`.
template <class Term>
HWY_INLINE float sum(std::size_t size, Term term) {
  auto even = hn::Zero(kAll);
  auto odd = even;
  std::size_t i = 0;
  for (; i + 2 * kLanes <= size; i += 2 * kLanes) {
    even += term(kAll, i);
    odd += term(kAll, i + kLanes);
  }
  float total = hn::GetLane(hn::SumOfLanes(kAll, even + odd));
  for (; i < size; ++i) total += hn::GetLane(term(kOne, i));
  return total;
}

std::pair<float, float> extremes(const float* x, std::size_t size) {
  auto low = hn::Set(kAll, x[0]);
  auto high = low;
  std::size_t i = 0;
  for (; i + 2 * kLanes <= size; i += 2 * kLanes) {
    const auto first = hn::LoadU(kAll, x + i);
    const auto second = hn::LoadU(kAll, x + i + kLanes);
    low = hn::Min(low, hn::Min(first, second));
    high = hn::Max(high, hn::Max(first, second));
  }
  std::pair result{hn::GetLane(hn::MinOfLanes(kAll, low)), hn::GetLane(hn::MaxOfLanes(kAll, high))};
  for (; i < size; ++i) result = {std::min(result.first, x[i]), std::max(result.second, x[i])};
  return result;
}

template <class Byte>
HWY_INLINE void round_to_bytes(const float* x, std::size_t size, RowRange range, Byte* out) {
  const float inverse = range.step > 0 ? 1 / range.step : 0;
  for_each(size, [=](auto d, std::size_t i) HWY_ATTR {
    const hn::Rebind<Byte, decltype(d)> bytes;
    const auto scaled = (hn::LoadU(d, x + i) - hn::Set(d, range.least)) * hn::Set(d, inverse);
    hn::StoreU(hn::DemoteTo(bytes, hn::NearestInt(scaled)), bytes, out + i);
  });
}

RowRange quantize(const float* x, std::size_t size, int most, std::uint8_t* out) {
  const auto [low, high] = extremes(x, size);
  const RowRange range{low, (high - low) / static_cast<float>(most)};
  round_to_bytes(x, size, range, out);
  return range;
}

float quantize_weights(const float* x, std::size_t size, float step, std::int8_t* out) {
  round_to_bytes(x, size, {0, step}, out);
  int total = 0;
  for (std::size_t i = 0; i < size; ++i) total += out[i];
  return step * static_cast<float>(total);
}

void dequantize(const std::int32_t* products, std::size_t size, RowRange range, OutputScales scales,
                float* out) {
  for_each(size, [=](auto d, std::size_t i) HWY_ATTR {
    const auto product =
        hn::ConvertTo(d, hn::LoadU(hn::RebindToSigned<decltype(d)>(), products + i));
    const auto offset = hn::MulAdd(hn::LoadU(d, scales.sum + i), hn::Set(d, range.least),
                                   hn::LoadU(d, scales.bias + i));
    hn::StoreU(hn::MulAdd(product * hn::Set(d, range.step), hn::LoadU(d, scales.step + i), offset),
               d, out + i);
  });
}

/// A power of two times a polynomial of the remainder, within 1e-7. Highway's own takes twice as
/// long, for arguments that never come. Clamped, since denormals are slow.
template <class Tag, class Vector>
HWY_INLINE Vector exponential(Tag d, Vector x) {
  const auto power = hn::Clamp(x * hn::Set(d, std::numbers::log2e_v<float>), hn::Set(d, -86.0F),
                               hn::Set(d, 86.0F));
  const auto whole = hn::NearestInt(power);
  const auto rest = power - hn::ConvertTo(d, whole);
  auto value = hn::Set(d, 0.00132186773F);
  for (const float term : {0.00967170722F, 0.0555089306F, 0.240222379F, 0.693146856F, 1.0F})
    value = hn::MulAdd(value, rest, hn::Set(d, term));
  return hn::BitCast(d, hn::BitCast(hn::RebindToSigned<Tag>(), value) + hn::ShiftLeft<23>(whole));
}

void activate(Activation activation, std::size_t size, float* x) {
  if (activation == Activation::relu) {
    for_each(size, [=](auto d, std::size_t i) HWY_ATTR {
      hn::StoreU(hn::Max(hn::LoadU(d, x + i), hn::Zero(d)), d, x + i);
    });
  } else if (activation == Activation::swish) {
    for_each(size, [=](auto d, std::size_t i) HWY_ATTR {
      const auto value = hn::LoadU(d, x + i);
      hn::StoreU(value / (hn::Set(d, 1.0F) + exponential(d, hn::Neg(value))), d, x + i);
    });
  } else if (activation == Activation::gelu) {
    for (std::size_t i = 0; i < size; ++i) x[i] *= 0.5F + 0.5F * std::erf(x[i] * std::sqrt(0.5F));
  }
}

void add_and_norm(const float* update, const float* gain, const float* bias, std::size_t size,
                  float* x, float* out) {
  const auto count = static_cast<float>(size);
  const float mean = sum(size,
                         [=](auto d, std::size_t i) HWY_ATTR {
                           const auto value = hn::LoadU(d, x + i) + hn::LoadU(d, update + i);
                           hn::StoreU(value, d, x + i);
                           return value;
                         }) /
                     count;
  const float variance = sum(size,
                             [=](auto d, std::size_t i) HWY_ATTR {
                               const auto deviation = hn::LoadU(d, x + i) - hn::Set(d, mean);
                               return deviation * deviation;
                             }) /
                         count;
  const float scale = 1 / std::sqrt(variance + kLayerNormEpsilon);
  for_each(size, [=](auto d, std::size_t i) HWY_ATTR {
    const auto normal = (hn::LoadU(d, x + i) - hn::Set(d, mean)) * hn::Set(d, scale);
    hn::StoreU(hn::MulAdd(normal, hn::LoadU(d, gain + i), hn::LoadU(d, bias + i)), d, out + i);
  });
}

/// Turns scores into weights in place, and returns their sum. The padding keeps it in whole
/// vectors.
HWY_INLINE float exponentiate(float* scores, std::size_t count) {
  const float highest = *std::max_element(scores, scores + count);
  hn::StoreU(hn::Set(kAll, kLowest), kAll, scores + count);
  auto total = hn::Zero(kAll);
  for (std::size_t i = 0; i < count; i += kLanes) {
    const auto weights = exponential(kAll, hn::LoadU(kAll, scores + i) - hn::Set(kAll, highest));
    hn::StoreU(weights, kAll, scores + i);
    total += weights;
  }
  return hn::GetLane(hn::SumOfLanes(kAll, total));
}

template <class Size>
HWY_INLINE void attend_by_heads(const float* query, Memory memory, Size size, std::size_t width,
                                float* scratch, float* out) {
  const float scale = 1 / std::sqrt(static_cast<float>(size));
  const auto row = [=](std::size_t t) { return memory.base + 2 * width * memory.rows[t]; };
  // Row by row, so that each is read in order and the heads' sums do not wait for one another.
  const std::size_t stride = memory.count + kLanes;
  for (std::size_t t = 0; t < memory.count; ++t) {
    for (std::size_t head = 0, at = t; head < width; head += size, at += stride) {
      const float* key = row(t) + head;
      scratch[at] = scale * sum(size, [=](auto d, std::size_t i) HWY_ATTR {
                      return hn::LoadU(d, query + head + i) * hn::LoadU(d, key + i);
                    });
    }
  }
  for (std::size_t head = 0; head < width; head += size, scratch += stride) {
    const float share = 1 / exponentiate(scratch, memory.count);
    const auto mix = [=](auto d, auto count, std::size_t first) HWY_ATTR {
      hn::Vec<decltype(d)> mixes[count] = {};
      for (std::size_t t = 0; t < memory.count; ++t) {
        for (std::size_t i = 0; i < count; ++i) {
          const auto value = hn::LoadU(d, row(t) + width + first + i * kLanes);
          mixes[i] = hn::MulAdd(hn::Set(d, scratch[t]), value, mixes[i]);
        }
      }
      for (std::size_t i = 0; i < count; ++i)
        hn::StoreU(mixes[i] * hn::Set(d, share), d, out + first + i * kLanes);
    };
    if constexpr (std::is_integral_v<Size>) {
      for_each(size, [=](auto d, std::size_t i) HWY_ATTR { mix(d, Constant<1>(), head + i); });
    } else {
      mix(kAll, Constant<Size() / kLanes>(), head);
    }
  }
}

void attend(const float* query, Memory memory, std::size_t heads, std::size_t width, float* scratch,
            float* out) {
  // Nearly every model's heads have this width, and loops of a known length stay in registers.
  constexpr Constant<64> kUsual;
  if (width == heads * kUsual) return attend_by_heads(query, memory, kUsual, width, scratch, out);
  attend_by_heads(query, memory, width / heads, width, scratch, out);
}

float sum_of_exponentials(const float* x, std::size_t size, float shift) {
  return sum(size, [=](auto d, std::size_t i) HWY_ATTR {
    return exponential(d, hn::LoadU(d, x + i) - hn::Set(d, shift));
  });
}

std::size_t find_above(const float* x, std::size_t from, std::size_t size, float floor) {
  for (; from + kLanes <= size; from += kLanes) {
    const auto above = hn::LoadU(kAll, x + from) > hn::Set(kAll, floor);
    if (!hn::AllFalse(kAll, above)) return from + hn::FindKnownFirstTrue(kAll, above);
  }
  return std::find_if(x + from, x + size, [=](float value) { return value > floor; }) - x;
}

}  // namespace

extern const Kernels kKernels{quantize, quantize_weights,    dequantize,
                              activate, add_and_norm,        attend,
                              extremes, sum_of_exponentials, find_above};

}  // namespace teinei::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace teinei::engine {
namespace {

bool uses(dnnl_cpu_isa_t isa) { return (dnnl_get_effective_cpu_isa() & isa) == isa; }

}  // namespace

const Kernels& kernels() {
  static const Kernels* const chosen = [] {
    const Kernels* avx512 = HWY_CHOOSE_AVX3(kKernels);
    const Kernels* avx2 = HWY_CHOOSE_AVX2(kKernels);
    if (avx512 != nullptr && uses(dnnl_cpu_isa_avx512_core)) return avx512;
    return avx2 != nullptr && has_avx2() ? avx2 : &HWY_STATIC_DISPATCH(kKernels);
  }();
  return *chosen;
}

bool has_avx2() { return uses(dnnl_cpu_isa_avx2); }
bool has_vnni() { return uses(dnnl_cpu_isa_avx512_core_vnni); }

}  // namespace teinei::engine
#endif
