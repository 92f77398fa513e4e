#pragma once

#include <sentencepiece_processor.h>

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/model_config.h"
#include "teinei/label.h"

namespace teinei::translate {

using Ids = std::vector<int>;

/// A model folder's two SentencePiece models and the `vocab.json` that numbers their pieces.
class Vocabulary {
 public:
  explicit Vocabulary(const std::filesystem::path& folder,
                      engine::Family family = engine::Family::marian);

  /// Writes `vocab.json` and `tokenizer_config.json` for the SentencePiece models in `folder`.
  /// The target's pieces come first, so that the softmax covers a prefix of the ids; `<pad>` is
  /// last.
  static void write(const std::filesystem::path& folder, bool with_tags,
                    const std::string& language);
  /// The same with this vocabulary's ids, for a model that is fine-tuned.
  void copy_to(const std::filesystem::path& folder, bool with_tags) const;

  /// Without a tag or an end mark.
  [[nodiscard]] Ids encode_source(std::string_view text) const;
  [[nodiscard]] Ids encode_target(std::string_view text) const;
  /// As a word is spelled inside a sentence.
  [[nodiscard]] Ids encode_target_after_space(const std::string& word) const;
  [[nodiscard]] std::string decode_target(std::span<const int> ids) const;

  [[nodiscard]] bool has_word(const std::string& word) const { return ids_.contains("▁" + word); }
  [[nodiscard]] std::optional<int> tag_id(Label level) const;
  /// The piece, such as >>deu<< or __de__, that names a language to a model of several.
  [[nodiscard]] std::optional<int> language_id(const std::string& tag) const;
  /// The target language as the folder names it, or empty.
  [[nodiscard]] const std::string& language() const { return language_; }
  /// Whether it comes from a corpus so small that rare words and characters mean nothing to the
  /// model.
  [[nodiscard]] bool is_narrow() const { return source_.GetPieceSize() < 16000; }
  [[nodiscard]] int unknown_id() const { return unknown_id_; }
  [[nodiscard]] int size() const { return static_cast<int>(ids_.size()); }
  [[nodiscard]] int target_size() const { return target_.GetPieceSize(); }

 private:
  [[nodiscard]] std::optional<int> id_of(const std::string& piece) const;
  [[nodiscard]] Ids encode(const sentencepiece::SentencePieceProcessor& model,
                           std::string_view text) const;

  sentencepiece::SentencePieceProcessor source_;
  sentencepiece::SentencePieceProcessor target_;
  std::unordered_map<std::string, int> ids_;
  /// Without M2M100's languages, which are no text.
  std::vector<std::string> pieces_;
  int unknown_id_ = 0;
  std::string language_;
};

}  // namespace teinei::translate
