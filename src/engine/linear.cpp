#include "engine/linear.h"

#include <omp.h>

#include <array>
#include <map>
#include <oneapi/dnnl/dnnl.hpp>

namespace teinei::engine {
namespace {

using dnnl::memory;
using Type = memory::data_type;
using Layout = memory::format_tag;

/// oneDNN compiles a product for each number of rows, so rows are padded to one of these.
constexpr std::array<std::size_t, 12> kTileRows{1, 2, 3, 4, 8, 12, 16, 24, 32, 40, 48, 64};

const dnnl::engine& cpu() {
  static const dnnl::engine engine(dnnl::engine::kind::cpu, 0);
  return engine;
}

memory::desc describe(std::size_t rows, std::size_t columns, Type type, Layout layout) {
  return {{static_cast<memory::dim>(rows), static_cast<memory::dim>(columns)}, type, layout};
}

/// Teinei runs one sentence batch on each core, so oneDNN must not start threads of its own.
class SingleThreaded {
 public:
  SingleThreaded() { omp_set_num_threads(1); }
  ~SingleThreaded() { omp_set_num_threads(before_); }
  SingleThreaded(const SingleThreaded&) = delete;
  SingleThreaded& operator=(const SingleThreaded&) = delete;

 private:
  int before_ = omp_get_max_threads();
};

dnnl::matmul::primitive_desc plan_product(std::size_t rows, const memory::desc& weights) {
  dnnl::primitive_attr attributes;
  attributes.set_scratchpad_mode(dnnl::scratchpad_mode::user);
  const auto shape = weights.dims();
  const auto input = describe(rows, shape[0], Type::u8, Layout::ab);
  const auto output = describe(rows, shape[1], Type::s32, Layout::ab);
#if DNNL_VERSION_MAJOR < 3
  return {{input, weights, output}, attributes, cpu()};
#else
  return {cpu(), input, weights, output, attributes};
#endif
}

/// One thread's compiled products.
class Multiplier {
 public:
  /// The int32 products, valid until the next call.
  const Matrix<std::int32_t>& multiply(const std::uint8_t* input, std::size_t rows,
                                       std::size_t inputs, std::size_t outputs,
                                       const memory& weights) {
    rows = *std::ranges::lower_bound(kTileRows, rows);
    Product& product = products_[{rows, inputs, outputs}];
    if (!product.primitive) {
      const auto plan = plan_product(rows, weights.get_desc());
      product = {dnnl::matmul(plan), memory(plan.src_desc(), cpu(), nullptr),
                 memory(plan.dst_desc(), cpu(), nullptr), memory(plan.scratchpad_desc(), cpu())};
    }
    sums_.resize(rows, outputs);
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): oneDNN only reads it.
    product.input.set_data_handle(const_cast<std::uint8_t*>(input));
    product.output.set_data_handle(sums_[0]);
    // The C call takes its arguments without building a hash map.
    const std::array<dnnl_exec_arg_t, 4> arguments{{{DNNL_ARG_SRC, product.input.get()},
                                                    {DNNL_ARG_WEIGHTS, weights.get()},
                                                    {DNNL_ARG_DST, product.output.get()},
                                                    {DNNL_ARG_SCRATCHPAD, product.scratch.get()}}};
    dnnl::error::wrap_c_api(dnnl_primitive_execute(product.primitive.get(), stream_.get(),
                                                   arguments.size(), arguments.data()),
                            "a matrix product failed");
    return sums_;
  }

 private:
  struct Product {
    dnnl::matmul primitive;
    memory input;
    memory output;
    memory scratch;
  };
  dnnl::stream stream_{cpu()};
  std::map<std::array<std::size_t, 3>, Product> products_;
  Matrix<std::int32_t> sums_;
};

}  // namespace

struct Linear::Packed {
  memory weights;
};

void LayerInput::assign(const Matrix<float>& x, Precision precision) {
  floats_ = &x;
  if (precision != Precision::int8) return;
  // The padding rows hold anything: their products are never read.
  bytes_.resize(x.rows() + kTileRows.back(), x.columns());
  ranges_.resize(x.rows());
  const int most = largest_activation();
  for (std::size_t row = 0; row < x.rows(); ++row) {
    ranges_[row] = kernels().quantize(x[row], x.columns(), most, bytes_[row]);
  }
}

Linear::Linear(std::span<const float> weights, std::vector<float> bias, Precision precision)
    : inputs_(weights.size() / bias.size()), bias_(std::move(bias)) {
  if (precision != Precision::int8) {
    floats_.assign(weights.begin(), weights.end());
    return;
  }
  std::vector<std::int8_t> bytes(weights.size());
  for (std::size_t at = 0; at < weights.size(); at += inputs_) {
    const auto [sum, step] = kernels().quantize_weights(&weights[at], inputs_, &bytes[at]);
    sums_.push_back(sum);
    steps_.push_back(step);
  }
  const SingleThreaded single_threaded;
  const auto plan =
      plan_product(kTileRows.back(), describe(inputs_, outputs(), Type::s8, Layout::any));
  memory plain(describe(inputs_, outputs(), Type::s8, Layout::ba), cpu(), bytes.data());
  memory packed(plan.weights_desc(), cpu());
  dnnl::stream stream(cpu());
  dnnl::reorder(plain, packed).execute(stream, plain, packed);
  stream.wait();
  packed_ = std::make_shared<const Packed>(Packed{packed});
}

void Linear::apply(const LayerInput& input, float* out, Activation activation) const {
  const SingleThreaded single_threaded;
  const Kernels& run = kernels();
  const std::size_t rows = input.floats_->rows();
  if (!packed_) {
    for (std::size_t row = 0; row < rows; ++row) std::ranges::copy(bias_, out + row * outputs());
    const auto width = static_cast<dnnl_dim_t>(outputs());
    const auto depth = static_cast<dnnl_dim_t>(inputs_);
    dnnl::sgemm('N', 'T', static_cast<dnnl_dim_t>(rows), width, depth, 1, (*input.floats_)[0],
                depth, floats_.data(), depth, 1, out, width);
    return run.activate(activation, rows * outputs(), out);
  }
  thread_local Multiplier multiplier;
  for (std::size_t first = 0; first < rows; first += kTileRows.back()) {
    const std::size_t count = std::min(kTileRows.back(), rows - first);
    const auto& products =
        multiplier.multiply(input.bytes_[first], count, inputs_, outputs(), packed_->weights);
    for (std::size_t row = 0; row < count; ++row) {
      float* result = out + (first + row) * outputs();
      run.dequantize(products[row], outputs(), input.ranges_[first + row],
                     {steps_.data(), sums_.data(), bias_.data()}, result);
      run.activate(activation, outputs(), result);
    }
  }
}

void Linear::apply(const LayerInput& input, Matrix<float>& out, Activation activation) const {
  out.resize(input.floats_->rows(), outputs());
  apply(input, out[0], activation);
}

}  // namespace teinei::engine
