#pragma once

#include <filesystem>

#include "trainer/transformer.h"

namespace teinei::trainer {

/// Fills each of `tensors` from the one named `prefix` + its name.
inline void read_tensors(const io::TensorFile& file, const std::string& prefix, Tensors& tensors) {
  for (auto& [name, tensor] : tensors) {
    auto values = file.tensor(prefix + name, tensor.sizes().vec()).floats();
    tensor.detach().copy_(torch::from_blob(values.data(), tensor.sizes()));
  }
}

inline void write_tensors(const std::filesystem::path& path, Tensors tensors,
                          const io::Metadata& metadata) {
  std::map<std::string, io::TensorBytes> views;
  for (auto& [name, tensor] : tensors) {
    tensor = tensor.detach().cpu().contiguous();
    views[name] = {tensor.scalar_type() == torch::kHalf ? "F16" : "F32",
                   tensor.sizes().vec(),
                   {static_cast<const char*>(tensor.data_ptr()), tensor.nbytes()}};
  }
  io::write_safetensors(path, views, metadata);
}

}  // namespace teinei::trainer
