#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>

namespace teinei::engine {

/// Rows of numbers in a buffer that only grows, so that a decoding step allocates nothing.
template <class T>
class Matrix {
 public:
  /// With the same `columns`, the rows that were there stay.
  void resize(std::size_t rows, std::size_t columns) {
    if (rows * columns > capacity_) {
      capacity_ = std::max(rows * columns, capacity_ + capacity_ / 2);
      Buffer larger(static_cast<T*>(::operator new(capacity_ * sizeof(T), kCacheLine)));
      std::copy_n(data_.get(), rows_ * columns_, larger.get());
      data_ = std::move(larger);
    }
    rows_ = rows;
    columns_ = columns;
  }

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  T* operator[](std::size_t row) { return data_.get() + row * columns_; }
  const T* operator[](std::size_t row) const { return data_.get() + row * columns_; }

 private:
  static constexpr std::align_val_t kCacheLine{64};
  struct Free {
    void operator()(T* data) const { ::operator delete(data, kCacheLine); }
  };
  using Buffer = std::unique_ptr<T, Free>;

  Buffer data_;
  std::size_t capacity_ = 0;
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
};

}  // namespace teinei::engine
