#include "japanese/morphology.h"

#include <fmt/core.h>
#include <mecab.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "io/bundled_models.h"
#include "io/environment.h"
#include "teinei/error.h"
#include "text/unicode.h"

namespace teinei::japanese {
namespace {

constexpr unsigned kIpadicContexts = 1316;

template <class Value>
using Names = std::initializer_list<std::pair<std::string_view, Value>>;

/// The value of the first name that `field` starts with.
template <class Value>
Value look_up(std::string_view field, Names<Value> names, Value otherwise) {
  for (const auto& [name, value] : names) {
    if (field.starts_with(name)) return value;
  }
  return otherwise;
}

Detail parse_detail(const std::vector<std::string_view>& fields) {
  if (fields[4] == "特殊・タ") return Detail::past;
  if (fields[1] == "固有名詞" && fields[2] == "人名") return Detail::person;
  if (fields[1] == "格助詞" && fields[2] == "引用") return Detail::quotative;
  if (fields[1] == "格助詞" && fields[2] == "連語") return Detail::compound;
  return look_up<Detail>(fields[1],
                         {{"非自立", Detail::dependent},
                          {"動詞非自立的", Detail::dependent},
                          {"特殊", Detail::dependent},
                          {"接尾", Detail::suffix},
                          {"サ変接続", Detail::verbal},
                          {"形容動詞語幹", Detail::adjectival},
                          {"ナイ形容詞語幹", Detail::nai_stem},
                          {"副詞可能", Detail::adverbial},
                          {"代名詞", Detail::pronoun},
                          {"数", Detail::number},
                          {"固有名詞", Detail::proper},
                          {"格助詞", Detail::case_marker},
                          {"接続助詞", Detail::conjunctive},
                          {"終助詞", Detail::sentence_final},
                          {"係助詞", Detail::topic}},
                         Detail::none);
}

Token parse_features(std::string_view features) {
  const auto fields = text::split(features, ',');
  Token token;
  token.pos = look_up<Pos>(fields.at(0),
                           {{"名詞", Pos::noun},
                            {"動詞", Pos::verb},
                            {"形容詞", Pos::adjective},
                            {"助動詞", Pos::auxiliary},
                            {"助詞", Pos::particle},
                            {"接頭詞", Pos::prefix},
                            {"副詞", Pos::adverb},
                            {"連体詞", Pos::adnominal},
                            {"接続詞", Pos::conjunction},
                            {"記号", Pos::symbol}},
                           Pos::interjection);
  token.shape = look_up<Shape>(fields.at(5),
                               {{"基本形", Shape::dictionary},
                                {"現代基本形", Shape::dictionary},
                                {"音便基本形", Shape::dictionary},
                                {"未然ウ", Shape::volitional},
                                {"未然", Shape::irrealis},
                                {"連用", Shape::stem},
                                {"仮定形", Shape::conditional},
                                {"命令", Shape::imperative}},
                               Shape::other);
  token.detail = parse_detail(fields);
  token.conjugation = look_up<Conjugation>(fields[4],
                                           {{"一段・クレル", Conjugation::kureru},
                                            {"一段・得ル", Conjugation::none},
                                            {"一段", Conjugation::ichidan},
                                            {"五段・カ行促音便", Conjugation::iku},
                                            {"五段・ワ行ウ音便", Conjugation::tou},
                                            {"五段・ラ行アル", Conjugation::aru},
                                            {"五段・ラ行特殊", Conjugation::nasaru},
                                            {"五段", Conjugation::godan},
                                            {"サ変・スル", Conjugation::suru},
                                            {"サ変・−スル", Conjugation::aisuru},
                                            {"サ変・−ズル", Conjugation::zuru},
                                            {"カ変", Conjugation::kuru},
                                            {"形容詞", Conjugation::adjective},
                                            {"特殊・タイ", Conjugation::adjective},
                                            {"特殊・ナイ", Conjugation::adjective},
                                            {"特殊・ダ", Conjugation::copula},
                                            {"特殊・デス", Conjugation::copula}},
                                           Conjugation::none);
  return token;
}

/// Mends the classes in which IPADIC files words that modern Japanese inflects otherwise.
Conjugation modern_class(Conjugation filed, std::string_view base) {
  const auto ends = [&](std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(endings, [&](auto ending) { return base.ends_with(ending); });
  };
  switch (filed) {
    case Conjugation::godan:
      if (base == "ある" || base == "有る" || base == "在る") return Conjugation::aru;
      if (ends({"問う", "乞う", "請う"})) return Conjugation::tou;
      return ends({"行く", "逝く"}) ? Conjugation::iku : filed;
    case Conjugation::tou:
      return ends({"問う", "乞う", "請う", "恋う"}) || base == "とう" ? filed : Conjugation::godan;
    case Conjugation::aisuru:
      // Only some one-character stems have the negative in さない.
      return ends({"愛する", "略する", "訳する", "属する", "適する", "要する", "値する", "期する",
                   "辞する", "託する", "害する", "解する", "介する", "課する", "科する", "熟する",
                   "服する", "有する"})
                 ? filed
                 : Conjugation::suru;
    default:
      return filed;
  }
}

std::string_view base_form(const char* features) {
  for (int commas = 0; commas < 6; ++features) commas += *features == ',' ? 1 : 0;
  return {features, std::strcspn(features, ",")};
}

const MeCab::Model& dictionary() {
  static const std::unique_ptr<MeCab::Model> model = [] {
    const std::string folder =
        io::variable("TEINEI_IPADIC", io::installed_data("ipadic", TEINEI_IPADIC_DIR));
    // No mecabrc: a user's default dictionary or user dictionary would change the analysis.
    std::array<std::string, 4> words{"teinei", "--rcfile=/dev/null", "-d", folder};
    std::array arguments{words[0].data(), words[1].data(), words[2].data(), words[3].data()};
    std::unique_ptr<MeCab::Model> loaded(MeCab::createModel(arguments.size(), arguments.data()));
    if (!loaded || loaded->dictionary_info()->lsize != kIpadicContexts ||
        !text::ascii_lower(loaded->dictionary_info()->charset).starts_with("utf")) {
      throw Error(folder,
                  "no UTF-8 IPADIC dictionary is here; install mecab-ipadic-utf8, or set "
                  "TEINEI_IPADIC to its folder");
    }
    return loaded;
  }();
  return *model;
}

class Worker {
 public:
  const MeCab::Node* parse(std::string_view text) {
    lattice_->set_sentence(text.data(), text.size());
    if (!tagger_->parse(lattice_.get())) {
      throw Error(fmt::format("MeCab cannot analyse the text: {}", lattice_->what()));
    }
    return lattice_->bos_node()->next;
  }

  /// A node's context id fixes every feature before the base form, so each is parsed once.
  const Token& features_of(const MeCab::Node& node) {
    Token& known = by_context_.at(node.lcAttr);
    if (known.pos == Pos::edge) known = parse_features(node.feature);
    return known;
  }

 private:
  std::unique_ptr<MeCab::Tagger> tagger_{dictionary().createTagger()};
  std::unique_ptr<MeCab::Lattice> lattice_{dictionary().createLattice()};
  std::vector<Token> by_context_{kIpadicContexts};
};

Worker& worker() {
  thread_local Worker instance;
  return instance;
}

}  // namespace

void tokenize(std::string_view text, std::vector<Token>& tokens) {
  tokens.clear();
  Worker& mecab = worker();
  for (const auto* node = mecab.parse(text); node->stat != MECAB_EOS_NODE; node = node->next) {
    Token& token = tokens.emplace_back(mecab.features_of(*node));
    token.surface = token.base = {node->surface, node->length};
    token.after_space = node->rlength != node->length;
    if (node->stat == MECAB_UNK_NODE) {
      token.detail = token.detail == Detail::number ? Detail::number : Detail::unknown;
      if (text::is_hiragana(text::first_code_point(token.surface))) token.pos = Pos::noun;
      // IPADIC files unknown punctuation as nouns.
      if (!text::is_letter_or_digit(text::first_code_point(token.surface))) token.pos = Pos::symbol;
    } else if (token.pos == Pos::verb || token.pos == Pos::adjective ||
               token.pos == Pos::auxiliary) {
      token.base = base_form(node->feature);
      token.conjugation = modern_class(token.conjugation, token.base);
    } else if (token.pos == Pos::symbol &&
               text::is_letter_or_digit(text::first_code_point(token.surface))) {
      token.pos = Pos::noun;
    }
  }
}

std::vector<std::string_view> split_into_words(std::string_view text) {
  // MeCab's costs overflow on a few hundred kilobytes, and its lattice is large.
  constexpr std::size_t kMaxBytes = 1 << 15;
  std::vector<std::string_view> words;
  while (!text.empty()) {
    const std::string_view part =
        text.size() <= kMaxBytes ? text : text::drop_last_code_point(text.substr(0, kMaxBytes));
    for (const auto* node = worker().parse(part); node->stat != MECAB_EOS_NODE; node = node->next) {
      words.emplace_back(node->surface, node->length);
    }
    text.remove_prefix(part.size());
  }
  return words;
}

std::optional<Word> verb_with_stem(std::string_view stem) {
  const std::string probe = fmt::format("を{}ます。", stem);
  std::vector<Token> tokens;
  tokenize(probe, tokens);
  if (tokens.size() < 4 || !tokens[tokens.size() - 2].is_auxiliary("ます") ||
      tokens.front().surface != "を" ||
      !std::all_of(tokens.begin() + 1, tokens.end() - 2,
                   [](const Token& token) { return token.pos == Pos::verb; })) {
    return std::nullopt;
  }
  const Token& last = tokens[tokens.size() - 3];
  // Any two stems parse as a compound, お好み焼き too.
  if (tokens.size() > 4 && last.detail == Detail::none &&
      !last.spelled({"合い", "合わせ", "込み", "出し", "直し", "上げ", "入れ", "付け", "換え",
                     "替え", "返し", "取り"})) {
    return std::nullopt;
  }
  return Word{
      std::string(stem.substr(0, stem.size() - last.surface.size())) + std::string(last.base),
      last.conjugation};
}

Word word_named(std::string_view phrase) {
  // Out of context MeCab takes these for other words.
  for (const auto& [verb, conjugation] : {std::pair{"いる", Conjugation::ichidan},
                                          {"みる", Conjugation::ichidan},
                                          {"くる", Conjugation::kuru},
                                          {"ある", Conjugation::aru},
                                          {"おる", Conjugation::godan},
                                          {"ござる", Conjugation::nasaru},
                                          {"する", Conjugation::suru},
                                          {"あげる", Conjugation::ichidan}}) {
    if (phrase == verb) return {std::string(phrase), conjugation};
  }
  const std::string probe = fmt::format("を{}。", phrase);
  std::vector<Token> tokens;
  tokenize(probe, tokens);
  return {std::string(phrase), tokens.at(tokens.size() - 2).conjugation};
}

}  // namespace teinei::japanese
