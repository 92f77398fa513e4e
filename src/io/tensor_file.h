#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "io/mapped_file.h"
#include "io/tensor_bytes.h"

namespace teinei::io {

using Metadata = std::map<std::string, std::string>;

/// Named tensors in the safetensors format or, in a .bin file, PyTorch's. It is checked when
/// opened.
class TensorFile {
 public:
  explicit TensorFile(const std::filesystem::path& path);

  [[nodiscard]] bool contains(const std::string& name) const { return tensors_.contains(name); }
  /// Throws unless the tensor is there with this shape.
  [[nodiscard]] const TensorBytes& tensor(const std::string& name, const Shape& shape) const;
  [[nodiscard]] const std::map<std::string, TensorBytes>& tensors() const { return tensors_; }
  /// Gives the memory of what has been read back to the system. The tensors stay valid.
  void release() const { file_.release(); }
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
