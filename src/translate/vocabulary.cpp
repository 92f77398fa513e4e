#include "translate/vocabulary.h"

#include <fmt/core.h>
#include <unicode/uloc.h>

#include "corpus/tags.h"
#include "io/json_file.h"
#include "io/output_file.h"
#include "text/language_tag.h"
#include "text/unicode.h"

namespace teinei::translate {
namespace {

/// Their ids follow those of `vocab.json`, in this order. No file of the model says so.
constexpr std::string_view kM2m100Languages =
    "af am ar ast az ba be bg bn br bs ca ceb cs cy da de el en es et fa ff fi fr fy ga gd gl gu "
    "ha "
    "he hi hr ht hu hy id ig ilo is it ja jv ka kk km kn ko lb lg ln lo lt lv mg mk ml mn mr ms my "
    "ne nl no ns oc or pa pl ps pt ro ru sd si sk sl so sq sr ss su sv sw ta th tl tn tr uk ur uz "
    "vi "
    "wo xh yi yo zh zu";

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

/// `pieces` are in the order of their ids, and may repeat.
void write_pieces(const std::filesystem::path& folder, std::vector<std::string> pieces,
                  bool with_tags, const std::string& language) {
  std::vector<std::string> tags;
  for (const Label level : kLevels) {
    if (with_tags) pieces.push_back(tags.emplace_back(corpus::tag_of(level)));
  }
  pieces.emplace_back("<pad>");
  nlohmann::json ids = nlohmann::json::object();
  for (const std::string& piece : pieces) ids.emplace(piece, ids.size());
  io::write_file(folder / "vocab.json", ids.dump() + "\n");

  const nlohmann::json tokenizer{{"tokenizer_class", "MarianTokenizer"},
                                 {"source_lang", "en"},
                                 {"target_lang", language},
                                 {"separate_vocabs", false},
                                 {"eos_token", "</s>"},
                                 {"unk_token", "<unk>"},
                                 {"pad_token", "<pad>"},
                                 {"additional_special_tokens", tags}};
  io::write_file(folder / "tokenizer_config.json", tokenizer.dump(2) + "\n");
}

}  // namespace

Vocabulary::Vocabulary(const std::filesystem::path& folder, engine::Family family) {
  load(source_, folder / engine::subword_files(family)[0]);
  load(target_, folder / engine::subword_files(family)[1]);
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
  if (family == engine::Family::m2m100) {
    for (const std::string_view code : text::split(kM2m100Languages, ' '))
      ids_.emplace(fmt::format("__{}__", code), size());
  }
  if (const auto settings = folder / "tokenizer_config.json"; exists(settings)) {
    io::read_json(settings, "restore the file", [&](const nlohmann::json& json) {
      if (json.value("target_lang", nlohmann::json()).is_string()) language_ = json["target_lang"];
    });
  }
}

void Vocabulary::write(const std::filesystem::path& folder, bool with_tags,
                       const std::string& language) {
  std::vector<std::string> pieces;
  for (const char* name : {"target.spm", "source.spm"}) {
    sentencepiece::SentencePieceProcessor model;
    load(model, folder / name);
    for (int id = 0; id < model.GetPieceSize(); ++id) pieces.push_back(model.IdToPiece(id));
  }
  write_pieces(folder, pieces, with_tags, language);
}

void Vocabulary::copy_to(const std::filesystem::path& folder, bool with_tags) const {
  write_pieces(folder, {pieces_.begin(), pieces_.end() - 1}, with_tags, language_);
}

Ids Vocabulary::encode(const sentencepiece::SentencePieceProcessor& model,
                       std::string_view text) const {
  Ids ids;
  for (const std::string& piece : model.EncodeAsPieces(text))
    ids.push_back(id_of(piece).value_or(unknown_id_));
  return ids;
}

Ids Vocabulary::encode_source(std::string_view text) const {
  return is_narrow() ? encode(source_, straighten_quotes(text)) : encode(source_, text);
}

Ids Vocabulary::encode_target(std::string_view text) const { return encode(target_, text); }

Ids Vocabulary::encode_target_after_space(const std::string& word) const {
  Ids ids = encode_target("0 " + word);
  ids.erase(ids.begin(), ids.begin() + std::min(std::ssize(ids), std::ssize(encode_target("0"))));
  return ids;
}

std::string Vocabulary::decode_target(std::span<const int> ids) const {
  std::vector<std::string> pieces;
  pieces.reserve(ids.size());
  for (const int id : ids) {
    if (id < std::ssize(pieces_)) pieces.push_back(pieces_[id]);
  }
  // A piece that only the source's model knows comes back with its space mark.
  return std::string(text::trim(text::replace_all(target_.DecodePieces(pieces), "▁", " ")));
}

std::optional<int> Vocabulary::id_of(const std::string& piece) const {
  const auto found = ids_.find(piece);
  return found != ids_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<int> Vocabulary::tag_id(Label level) const { return id_of(corpus::tag_of(level)); }

std::optional<int> Vocabulary::language_id(const std::string& tag) const {
  for (const std::string& piece : {">>" + text::replace_all(tag, "-", "_") + "<<",
                                   fmt::format(">>{}<<", uloc_getISO3Language(tag.c_str())),
                                   fmt::format("__{}__", text::primary_language(tag))}) {
    if (const auto id = id_of(piece)) return id;
  }
  return std::nullopt;
}

}  // namespace teinei::translate
