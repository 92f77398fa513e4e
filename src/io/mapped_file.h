#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace teinei::io {

/// A read-only view of a whole file. Pages are read when first touched.
class MappedFile {
 public:
  /// `remedy` ends the message when the file cannot be read.
  MappedFile(const std::filesystem::path& path, std::string_view remedy);
  ~MappedFile();
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;

  [[nodiscard]] std::string_view bytes() const { return {static_cast<const char*>(data_), size_}; }
  /// Drops the pages that have been read; they are read again when touched.
  void release() const;

 private:
  void* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace teinei::io
