#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/mapped_file.h"

namespace teinei::io {

using Shape = std::vector<std::int64_t>;
using Metadata = std::map<std::string, std::string>;

/// A tensor's little-endian bytes, which someone else owns.
struct TensorBytes {
  /// "F32", "F16" or "BF16".
  std::string type;
  Shape shape;
  std::string_view bytes;
};

/// Hugging Face's safetensors format, checked when opened.
class SafetensorsFile {
 public:
  explicit SafetensorsFile(const std::filesystem::path& path);

  [[nodiscard]] bool contains(const std::string& name) const { return tensors_.contains(name); }
  /// Throws unless the tensor is there with this shape.
  [[nodiscard]] std::vector<float> floats(const std::string& name, const Shape& shape) const;
  [[nodiscard]] const Metadata& metadata() const { return metadata_; }

 private:
  std::string name_;
  MappedFile file_;
  std::map<std::string, TensorBytes> tensors_;
  Metadata metadata_;
};

void write_safetensors(const std::filesystem::path& path,
                       const std::map<std::string, TensorBytes>& tensors, const Metadata& metadata);

}  // namespace teinei::io
