#include "classifier/style_features.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <memory>
#include <utility>

#include "text/code_fences.h"
#include "text/hash.h"
#include "text/inline_syntax.h"
#include "text/lexicon.h"
#include "text/unicode.h"
#include "text/words.h"

namespace teinei::classifier {
namespace {

using text::extend_hash;
using text::Word;

enum Count : std::uint8_t {
  // The classes of the language's file.
  kFunction,
  kFirstPerson,
  kSecondPerson,
  kMarker,
  kSlang,
  kCasual,
  kElevated,
  kLearned,
  kBoilerplate,
  kForeign,
  // Of words.
  kLong,
  kCapitalised,
  kShouted,
  kStretched,
  kOtherScript,
  kSmallStart,
  kRepeatedWord,
  kRepeatedTriple,
  // Of other things.
  kNumber,
  kEmoji,
  kHashtag,
  kLink,
  kExclamation,
  kQuestion,
  kDoubledMark,
  kCodeMark,
  kOtherMark,
  kDialogue,
  kCounts,
};
constexpr std::array kClassNames{"Function",    "FirstPerson", "SecondPerson", "Marker",
                                 "Slang",       "Casual",      "Elevated",     "Learned",
                                 "Boilerplate", "Foreign"};

struct Language {
  text::Lexicon lexicon;
  char32_t first_letter = 0;
  char32_t last_letter = 0x24F;
};

bool among(char32_t c, std::u32string_view set) { return set.find(c) != std::u32string_view::npos; }

class StyleReader {
 public:
  StyleReader(const Language& language, Features& features)
      : language_(language), features_(features) {}

  /// Markdown's marks and a line break itself are no features.
  void read_line(std::string_view line) {
    line = text::trim(line);
    // Tokenised English parts its contractions: do n't, it 's.
    std::string joined;
    for (const std::string_view ending : {" n't", " 's", " 'm", " 're", " 've", " 'll", " 'd"}) {
      if (line.find('\'') == std::string_view::npos || line.find(ending) == std::string_view::npos)
        continue;
      line = joined = text::replace_all(line, ending, ending.substr(1));
    }
    if (line.find_first_not_of("-|:*_= ") == std::string_view::npos) return;
    in_table_ = line.starts_with('|');
    dashed_ = line.starts_with("- ");
    const std::size_t marker = line.find_first_not_of("#>-+*.)0123456789");
    if (marker != std::string_view::npos && line[marker] == ' ' && marker > 0 &&
        (line[marker - 1] < '0' || line[marker - 1] == '>')) {
      line.remove_prefix(marker);
    }
    std::size_t begin = 0;
    for (std::size_t at = 0; (at = line.find_first_of("`]hw", at)) != std::string_view::npos;) {
      const auto syntax = text::match_inline_syntax(line.substr(at));
      if (!syntax) {
        ++at;
        continue;
      }
      read_prose(line, {begin, at});
      counts_[kLink] += line[at] == 'h' || line[at] == 'w' ? 1 : 0;
      begin = at += syntax->size;
    }
    read_prose(line, {begin, line.size()});
  }

  void finish() {
    const float words = std::max(words_, 1.0F);
    // Few words are weak evidence of anything, so shares are taken of a few more.
    const auto share = [&](Count count) {
      return counts_[count] / (words + (count >= kNumber ? counts_[count] : 0) + 3);
    };
    const auto above = [](float value, float floor) {
      return std::max(0.0F, value - floor) / (1 - floor);
    };
    auto& measures = features_.measures;
    measures = {1,
                std::min(1.5F, std::log(words) / 4),
                words_ == 0 ? 1.0F : 0.0F,
                std::min(letters_ / words, 12.0F) / 6 - 0.8F,
                std::min(std::log(words / std::max(sentences_, 1.0F)) / 3, 1.5F),
                above(letters_ / words / 20, 0.45F) > 0 ? 1.0F : 0.0F};
    for (std::size_t count = 0; count < kCounts; ++count)
      measures.push_back(2 * std::sqrt(share(static_cast<Count>(count))));
    for (const Count count : {kFirstPerson, kSecondPerson, kMarker, kSlang, kElevated, kEmoji,
                              kDoubledMark, kSmallStart, kShouted, kExclamation, kQuestion}) {
      measures.push_back(std::min(counts_[count], 1.0F));
    }
    for (const auto& [count, floor] : {std::pair{kRepeatedWord, 0.45F},
                                       {kRepeatedTriple, 0.15F},
                                       {kRepeatedTriple, 0.4F},
                                       {kOtherScript, 0.3F},
                                       {kForeign, 0.06F},
                                       {kCodeMark, 0.08F},
                                       {kOtherMark, 0.25F},
                                       {kNumber, 0.15F},
                                       {kCapitalised, 0.3F},
                                       {kHashtag, 0.2F},
                                       {kBoilerplate, 0.04F},
                                       {kDoubledMark, 0.2F},
                                       {kEmoji, 0.3F}}) {
      measures.push_back(2 * std::sqrt(above(share(count), floor)));
    }
    measures.push_back(words_ >= 8 ? 2 * above(1 - 5 * share(kFunction), 0) : 0);
    const float oddities =
        counts_[kOtherScript] + counts_[kForeign] + counts_[kCodeMark] + counts_[kRepeatedTriple];
    measures.push_back(words_ > 0 && words_ < 8 && oddities == 0 ? 2 : 0);
    // A sentence and a page are judged differently, so each measure counts again for short texts.
    const float brevity = 1 / (1 + words * words / 600);
    for (std::size_t i = 0, count = measures.size(); i < count; ++i)
      measures.push_back(measures[i] * brevity);
    measures.insert(measures.begin(), 1 - brevity);
    features_.value = 1 / std::sqrt(static_cast<float>(features_.hashes.size() + 16));
  }

 private:
  void read_prose(std::string_view line, Span prose) {
    text::WordReader reader(line, prose);
    for (Word word; reader.next(word);) {
      if (word.kind == Word::Kind::letters) {
        read_word(word);
      } else if (word.kind == Word::Kind::number) {
        ++counts_[kNumber];
        add_token('0');
      } else {
        const bool calls = among(word.first, U"([") && word.span.begin > 0 &&
                           std::isalpha(static_cast<unsigned char>(line[word.span.begin - 1])) != 0;
        counts_[kCodeMark] += calls ? 1 : 0;
        read_mark(word.first, text::first_code_point(line.substr(word.span.end)));
      }
    }
  }

  void add_token(std::uint64_t token) {
    features_.add(extend_hash(token, 0));
    features_.add(extend_hash(extend_hash(token, 1), previous_));
    previous_ = token;
  }

  void read_mark(char32_t c, char32_t next) {
    if (c == '*' || c == '[' || c == 0xFE0F || (c == '|' && in_table_)) return;
    // A hyphen starts a list's item as well as a turn in a dialogue, which asks or exclaims.
    if (starts_sentence_ && among(c, U"-–—")) {
      counts_[kDialogue] += c != '-' ? 1 : 0;
      if (!std::exchange(dashed_, true)) return;
    }
    if (among(c, U".!?؟।") && std::exchange(dashed_, false) && c != '.') ++counts_[kDialogue];
    if (among(c, U"“”«»")) c = '"';
    const bool smiley = among(c, U":;") && among(next, U")(DP");
    if (smiley || (c >= 0x2600 && u_hasBinaryProperty(static_cast<UChar32>(c),
                                                      UCHAR_EXTENDED_PICTOGRAPHIC) != 0)) {
      ++counts_[kEmoji];
    } else if (among(c, U"#@") && text::is_letter_or_digit(next)) {
      ++counts_[kHashtag];
    } else if (among(c, U".!?؟।…")) {
      sentences_ += starts_sentence_ ? 0 : 1;
      starts_sentence_ = true;
      counts_[kExclamation] += c == '!' ? 1 : 0;
      counts_[kQuestion] += c == '?' || c == U'؟' ? 1 : 0;
    } else if (among(c, U"{}=<>\\_$;")) {
      ++counts_[kCodeMark];
    } else if (!among(c, U",،\"'’")) {
      ++counts_[kOtherMark];
    }
    if (c == previous_ || c == U'…') ++counts_[kDoubledMark];
    if (c != previous_) add_token(c);
  }

  /// Three- and four-letter pieces, with the word's edges.
  void read_pieces(std::string_view word) {
    std::array<char32_t, 3> recent{' ', 0, 0};
    std::size_t letters = 0;
    bool stretched = false;
    for (std::size_t at = 0; recent[0] != ' ' || letters == 0; ++letters) {
      const char32_t c = at < word.size() ? text::next_code_point(word, at) : ' ';
      const std::uint64_t triple =
          extend_hash(std::uint64_t{c} << 42U | std::uint64_t{recent[0]} << 21U | recent[1], 3);
      if (letters >= 1) features_.add(triple);
      if (letters >= 2) features_.add(extend_hash(triple, recent[2]));
      stretched = stretched || (c == recent[0] && c == recent[1]);
      recent = {c, recent[0], recent[1]};
    }
    letters_ += static_cast<float>(letters - 1);
    counts_[kLong] += letters > 8 ? 1 : 0;
    counts_[kStretched] += stretched ? 1 : 0;
  }

  void read_word(const Word& word) {
    const text::Classes classes = language_.lexicon.classify(word.folded);
    for (std::size_t i = 0; classes.any() && i < kClassNames.size(); ++i)
      counts_[i] += classes[i] ? 1 : 0;
    const bool own_script =
        word.first >= language_.first_letter && word.first <= language_.last_letter;
    counts_[kOtherScript] += own_script ? 0 : 1;
    counts_[kShouted] += word.shouted ? 1 : 0;
    counts_[kCapitalised] += word.capitalised && !starts_sentence_ ? 1 : 0;
    const bool small = word.first >= 'a' && word.first <= 'z';
    counts_[kSmallStart] += small && (starts_sentence_ || word.folded == "i") ? 1 : 0;
    starts_sentence_ = false;

    // Repetition is judged within a window, so that long prose does not look repetitive.
    if (static_cast<int>(++words_) % kWindow == 0) seen_.reset();
    const std::uint64_t hash = text::hash_bytes(word.folded);
    const auto seen_before = [&](std::uint64_t key) {
      const bool seen = seen_[key >> 51U];
      seen_.set(key >> 51U);
      return seen ? 1.0F : 0.0F;
    };
    counts_[kRepeatedWord] += seen_before(hash);
    counts_[kRepeatedTriple] += seen_before(extend_hash(pair_, hash));
    pair_ = extend_hash(~last_word_, hash);
    last_word_ = hash;
    add_token(hash);
    read_pieces(word.folded);
  }

  static constexpr int kWindow = 128;
  const Language& language_;
  Features& features_;
  std::array<float, kCounts> counts_{};
  float words_ = 0;
  float letters_ = 0;
  float sentences_ = 0;
  bool starts_sentence_ = true;
  bool in_table_ = false;
  bool dashed_ = false;
  std::uint64_t previous_ = 0;
  std::uint64_t last_word_ = 0;
  std::uint64_t pair_ = 0;
  std::bitset<1U << 13U> seen_;
};

}  // namespace

Extractor style_extractor(std::string_view language) {
  const auto known = std::make_shared<Language>();
  for (const char* name : kClassNames) known->lexicon.named(name);
  for (const text::Row& row : text::read_table("style/" + std::string(language) + ".tsv", 3))
    known->lexicon.add(row);
  if (language == "ar") std::tie(known->first_letter, known->last_letter) = std::pair(0x600, 0x77F);
  if (language == "bn") std::tie(known->first_letter, known->last_letter) = std::pair(0x980, 0x9FF);
  return [known](std::string_view text, Features& features) {
    StyleReader reader(*known, features);
    text::CodeFences fences;
    for (const std::string_view line : text::split(text, '\n')) {
      if (!fences.is_code(line)) reader.read_line(line);
    }
    reader.finish();
  };
}

}  // namespace teinei::classifier
