#pragma once

#include <map>
#include <string>

#include "io/tensor_bytes.h"

namespace teinei::io {

/// The tensors of a state dictionary that `torch.save` wrote, as a zip archive or in the format
/// before it. They point into `file`. Throws std::out_of_range if it is neither.
std::map<std::string, TensorBytes> read_torch_weights(std::string_view file);

}  // namespace teinei::io
