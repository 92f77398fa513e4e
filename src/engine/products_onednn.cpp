#include <omp.h>

#include <array>
#include <map>
#include <oneapi/dnnl/dnnl.hpp>

#include "engine/products.h"

namespace teinei::engine {
namespace {

using dnnl::memory;
using Type = memory::data_type;
using Layout = memory::format_tag;

/// oneDNN compiles a product for each number of rows, so rows are padded to one of these.
constexpr std::array<std::size_t, 12> kTileRows{1,  2,  3,  4,  8,  12,
                                                16, 24, 32, 40, 48, kMostTileRows};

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
  void multiply(const std::uint8_t* input, std::size_t rows, std::size_t inputs,
                std::size_t outputs, const memory& weights, Matrix<std::int32_t>& sums) {
    rows = *std::ranges::lower_bound(kTileRows, rows);
    Product& product = products_[{rows, inputs, outputs}];
    if (!product.primitive) {
      const auto plan = plan_product(rows, weights.get_desc());
      product = {dnnl::matmul(plan), memory(plan.src_desc(), cpu(), nullptr),
                 memory(plan.dst_desc(), cpu(), nullptr), memory(plan.scratchpad_desc(), cpu())};
    }
    sums.resize(rows, outputs);
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): oneDNN only reads it.
    product.input.set_data_handle(const_cast<std::uint8_t*>(input));
    product.output.set_data_handle(sums[0]);
    // The C call takes its arguments without building a hash map.
    const std::array<dnnl_exec_arg_t, 4> arguments{{{DNNL_ARG_SRC, product.input.get()},
                                                    {DNNL_ARG_WEIGHTS, weights.get()},
                                                    {DNNL_ARG_DST, product.output.get()},
                                                    {DNNL_ARG_SCRATCHPAD, product.scratch.get()}}};
    dnnl::error::wrap_c_api(dnnl_primitive_execute(product.primitive.get(), stream_.get(),
                                                   arguments.size(), arguments.data()),
                            "a matrix product failed");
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
};

class OnednnWeights : public PackedWeights {
 public:
  OnednnWeights(std::span<std::int8_t> weights, std::size_t inputs)
      : inputs_(inputs), outputs_(weights.size() / inputs) {
    const SingleThreaded single_threaded;
    const auto plan =
        plan_product(kMostTileRows, describe(inputs_, outputs_, Type::s8, Layout::any));
    memory plain(describe(inputs_, outputs_, Type::s8, Layout::ba), cpu(), weights.data());
    packed_ = memory(plan.weights_desc(), cpu());
    dnnl::stream stream(cpu());
    dnnl::reorder(plain, packed_).execute(stream, plain, packed_);
    stream.wait();
  }

  std::size_t multiply(const std::uint8_t* input, std::size_t rows,
                       Matrix<std::int32_t>& sums) const override {
    const SingleThreaded single_threaded;
    thread_local Multiplier multiplier;
    rows = std::min(rows, kMostTileRows);
    multiplier.multiply(input, rows, inputs_, outputs_, packed_, sums);
    return rows;
  }

 private:
  std::size_t inputs_;
  std::size_t outputs_;
  memory packed_;
};

class OnednnProducts : public Products {
 public:
  [[nodiscard]] std::size_t row_bytes(std::size_t inputs) const override { return inputs; }

  RowRange quantize(std::span<const float> row, std::uint8_t* out) const override {
    return kernels().quantize(row.data(), row.size(), largest_input_, out);
  }

  [[nodiscard]] float weight_step(std::span<const float> weights) const override {
    const auto [low, high] = kernels().extremes(weights.data(), weights.size());
    return std::max(-low, high) / 127;
  }

  std::unique_ptr<const PackedWeights> pack(std::span<std::int8_t> weights,
                                            std::size_t inputs) const override {
    return std::make_unique<OnednnWeights>(weights, inputs);
  }

 private:
  /// Without VNNI, pairs of products are summed in 16 bits, which seven-bit inputs cannot saturate.
  int largest_input_ = has_vnni() ? 255 : 127;
};

}  // namespace

const Products& onednn_products() {
  static const OnednnProducts products;
  return products;
}

void add_float_products(const Matrix<float>& input, std::span<const float> weights, float* out) {
  const SingleThreaded single_threaded;
  const auto depth = static_cast<dnnl_dim_t>(input.columns());
  const auto width = static_cast<dnnl_dim_t>(weights.size()) / depth;
  dnnl::sgemm('N', 'T', static_cast<dnnl_dim_t>(input.rows()), width, depth, 1, input[0], depth,
              weights.data(), depth, 1, out, width);
}

}  // namespace teinei::engine
