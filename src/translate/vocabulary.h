#pragma once

#include <sentencepiece_processor.h>

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "teinei/label.h"

namespace teinei::translate {

using Ids = std::vector<int>;

/// A model folder's two SentencePiece models and the `vocab.json` that numbers their pieces.
class Vocabulary {
 public:
  explicit Vocabulary(const std::filesystem::path& folder);

  /// Writes `vocab.json` and `tokenizer_config.json` for the SentencePiece models in `folder`.
  /// The target's pieces come first, so that the softmax covers a prefix of the ids; `<pad>` is
  /// last.
  static void write(const std::filesystem::path& folder, bool with_tags);

  /// Without a tag or an end mark.
  [[nodiscard]] Ids encode_source(std::string_view text) const;
  [[nodiscard]] Ids encode_target(std::string_view text) const;
  [[nodiscard]] std::string decode_target(std::span<const int> ids) const;

  [[nodiscard]] std::optional<int> tag_id(Label level) const;
  [[nodiscard]] int unknown_id() const { return unknown_id_; }
  [[nodiscard]] int size() const { return static_cast<int>(pieces_.size()); }
  [[nodiscard]] int target_size() const { return target_.GetPieceSize(); }
  [[nodiscard]] const std::string& piece(int id) const { return pieces_.at(id); }

 private:
  [[nodiscard]] Ids encode(const sentencepiece::SentencePieceProcessor& model,
                           std::string_view text) const;

  sentencepiece::SentencePieceProcessor source_;
  sentencepiece::SentencePieceProcessor target_;
  std::unordered_map<std::string, int> ids_;
  std::vector<std::string> pieces_;
  int unknown_id_ = 0;
};

}  // namespace teinei::translate
