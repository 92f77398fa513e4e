#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace teinei::training {

enum class Side { source, target };

/// Trains a SentencePiece unigram model of at most `pieces` pieces and writes it to `path`.
void train_subwords(const std::vector<std::string>& sentences, Side side, int pieces, int threads,
                    const std::filesystem::path& path);

}  // namespace teinei::training
