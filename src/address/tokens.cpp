#include "address/tokens.h"

#include "text/regions.h"
#include "text/unicode.h"
#include "text/words.h"

namespace teinei::address {
namespace {

using text::Region;
using text::Word;

bool among(char32_t c, std::u32string_view set) { return set.find(c) != std::u32string_view::npos; }

class TokenReader {
 public:
  TokenReader(std::string_view text, const Lexicon& lexicon, std::vector<Token>& tokens)
      : text_(text), lexicon_(lexicon), tokens_(tokens) {
    tokens_.assign(1, {{}, Classes().set(kStop)});
  }

  void read(Span within, int depth) {
    constexpr int kMaxDepth = 3;
    std::vector<Region> regions;
    text::find_regions(text_, within, regions);
    const bool quoted = depth == 0 && text::is_only_quotations(text_, within, regions);
    std::size_t at = within.begin;
    for (const Region& region : regions) {
      read_prose({at, region.span.begin});
      at = region.span.end;
      const bool enters =
          region.kind == Region::Kind::aside || (quoted && region.kind == Region::Kind::quotation);
      if (enters && depth < kMaxDepth) {
        add(region.span, kComma);
        read(region.inner, depth + 1);
        add(region.span, kComma);
      } else if (region.kind == Region::Kind::boundary) {
        stop({});
      } else if (region.kind != Region::Kind::markup) {
        add(region.span, kName);
        ++words_;
      }
    }
    read_prose({at, within.end});
  }

  /// Ends the sentence, whose tokens all take on `traits`.
  void stop(Classes traits) {
    if (words_ == 0) return;
    traits.set(kLong, words_ >= 4).set(kOpening, sentence_ == 1);
    for (std::size_t i = sentence_; i < tokens_.size(); ++i) tokens_[i].classes |= traits;
    add({}, kStop);
    sentence_ = tokens_.size();
    words_ = 0;
  }

 private:
  void add(Span span, Trait trait) {
    if (trait != kComma || words_ > 0) tokens_.push_back({span, Classes().set(trait)});
  }

  void read_mark(const Word& word) {
    const std::string_view rest = text_.substr(word.span.end);
    const bool joined = !tokens_.back().classes[kStop] &&
                        tokens_.back().span.end == word.span.begin &&
                        text::is_letter_or_digit(text::first_code_point(rest));
    if (joined && among(word.first, U"-‐‑.@_/")) {
      hyphened_ = word.span.end;
    } else if (word.first == U'…' || (word.first == '.' && rest.starts_with(".."))) {
      stop(Classes().set(kEllipsis));
    } else if (among(word.first, U"?؟？")) {
      stop(Classes().set(kQuestion).set(kClosed));
    } else if (among(word.first, U".!।॥。！:\n|\t")) {
      stop(Classes().set(kClosed, word.first != '\n' && word.first != '|'));
    } else if (among(word.first, U",;-–—¿¡")) {
      add(word.span, kComma);
    }
  }

  void read_prose(Span prose) {
    text::WordReader reader(text_, prose);
    for (Word word; reader.next(word);) {
      if (word.kind == Word::Kind::mark) {
        read_mark(word);
        continue;
      }
      Classes classes = word.kind == Word::Kind::number ? Classes().set(kNumber)
                                                        : lexicon_.classify(word.folded).set(kWord);
      classes.set(kCap, word.capitalised).set(kShouted, word.shouted).set(kFirst, words_ == 0);
      tokens_.push_back({word.span, classes.set(kHyphened, hyphened_ == word.span.begin)});
      // The number of a list's item starts no sentence.
      if (word.kind == Word::Kind::letters || words_ > 0 ||
          !text_.substr(word.span.end).starts_with(')'))
        ++words_;
    }
  }

  std::string_view text_;
  const Lexicon& lexicon_;
  std::vector<Token>& tokens_;
  std::size_t sentence_ = 1;
  std::size_t words_ = 0;
  std::size_t hyphened_ = std::string_view::npos;
};

}  // namespace

void read_tokens(std::string_view text, const Lexicon& lexicon, std::vector<Token>& tokens) {
  TokenReader reader(text, lexicon, tokens);
  reader.read({0, text.size()}, 0);
  reader.stop({});
}

}  // namespace teinei::address
