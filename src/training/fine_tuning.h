#pragma once

#include <filesystem>

namespace teinei::training {

/// Gives `model` the vocabulary, the shape and the first weights of the model in `original`. Tags
/// that it lacks get new rows, before that of `<pad>`.
void copy_for_fine_tuning(const std::filesystem::path& original, bool with_tags,
                          const std::filesystem::path& model);

}  // namespace teinei::training
