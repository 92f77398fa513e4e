#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace teinei::io {

using Shape = std::vector<std::int64_t>;

/// A tensor's little-endian bytes, which someone else owns.
struct TensorBytes {
  /// "F32", "F16" or "BF16".
  std::string type;
  Shape shape;
  std::string_view bytes;

  [[nodiscard]] std::size_t count() const;
  /// Whether the type is known and the bytes fill the shape.
  [[nodiscard]] bool is_whole() const;
  /// Fills `values` with the elements from `first` on.
  void read(std::size_t first, std::span<float> values) const;
  [[nodiscard]] std::vector<float> floats() const;
};

}  // namespace teinei::io
