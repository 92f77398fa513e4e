#include "translate/vocabulary.h"

#include <fmt/core.h>

#include "corpus/tags.h"
#include "engine/marian_config.h"
#include "io/json_file.h"
#include "io/output_file.h"
#include "text/unicode.h"

namespace teinei::translate {
namespace {

void load(sentencepiece::SentencePieceProcessor& model, const std::filesystem::path& path) {
  const io::MappedFile file(path, engine::kModelRemedy);
  if (!model.LoadFromSerializedProto(file.bytes()).ok()) {
    throw Error(path.string(),
                "the file is cut off or is no SentencePiece model; copy or download it again");
  }
}

// Editors curl quotation marks, and NFKC leaves them so, while training text has straight ones.
std::string straighten_quotes(std::string_view text) {
  std::string straight;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t begin = at;
    const char32_t c = text::next_code_point(text, at);
    if (c == U'‘' || c == U'’') {
      straight += '\'';
    } else if (c == U'“' || c == U'”') {
      straight += '"';
    } else {
      straight += text.substr(begin, at - begin);
    }
  }
  return straight;
}

}  // namespace

Vocabulary::Vocabulary(const std::filesystem::path& folder) {
  load(source_, folder / "source.spm");
  load(target_, folder / "target.spm");
  const auto path = folder / "vocab.json";
  io::read_json(path, engine::kModelRemedy, [&](const nlohmann::json& json) {
    unknown_id_ = json.at("<unk>");
    json.get_to(ids_);
  });
  pieces_.resize(ids_.size());
  for (const auto& [piece, id] : ids_) {
    if (id < 0 || id >= size()) {
      throw Error(path.string(), fmt::format("id {} is out of range; restore the file", id));
    }
    pieces_[id] = piece;
  }
}

void Vocabulary::write(const std::filesystem::path& folder, bool with_tags) {
  nlohmann::json ids = nlohmann::json::object();
  const auto add = [&](const std::string& piece) { ids.emplace(piece, ids.size()); };
  for (const char* name : {"target.spm", "source.spm"}) {
    sentencepiece::SentencePieceProcessor model;
    load(model, folder / name);
    for (int id = 0; id < model.GetPieceSize(); ++id) add(model.IdToPiece(id));
  }
  std::vector<std::string> tags;
  for (const Label level : kLevels) {
    if (with_tags) add(tags.emplace_back(corpus::tag_of(level)));
  }
  add("<pad>");
  io::write_file(folder / "vocab.json", ids.dump() + "\n");

  const nlohmann::json tokenizer{{"tokenizer_class", "MarianTokenizer"},
                                 {"source_lang", "en"},
                                 {"target_lang", "ja"},
                                 {"separate_vocabs", false},
                                 {"eos_token", "</s>"},
                                 {"unk_token", "<unk>"},
                                 {"pad_token", "<pad>"},
                                 {"additional_special_tokens", tags}};
  io::write_file(folder / "tokenizer_config.json", tokenizer.dump(2) + "\n");
}

Ids Vocabulary::encode(const sentencepiece::SentencePieceProcessor& model,
                       std::string_view text) const {
  Ids ids;
  for (const std::string& piece : model.EncodeAsPieces(text)) {
    const auto found = ids_.find(piece);
    ids.push_back(found != ids_.end() ? found->second : unknown_id_);
  }
  return ids;
}

Ids Vocabulary::encode_source(std::string_view text) const {
  return encode(source_, straighten_quotes(text));
}

Ids Vocabulary::encode_target(std::string_view text) const { return encode(target_, text); }

std::string Vocabulary::decode_target(std::span<const int> ids) const {
  std::vector<std::string> pieces;
  pieces.reserve(ids.size());
  for (const int id : ids) pieces.push_back(pieces_.at(id));
  return std::string(text::trim(target_.DecodePieces(pieces)));
}

std::optional<int> Vocabulary::tag_id(Label level) const {
  const auto found = ids_.find(corpus::tag_of(level));
  return found != ids_.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace teinei::translate
