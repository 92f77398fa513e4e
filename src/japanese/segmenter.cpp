#include "japanese/segmenter.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include "text/regions.h"
#include "text/unicode.h"

namespace teinei::japanese {
namespace {

using text::Region;
constexpr auto kNone = std::u32string_view::npos;

/// A longer run with no full stop is analysed in parts, cut at a comma where there is one.
constexpr std::size_t kSoftLimit = 4096;
constexpr std::size_t kHardLimit = 8192;
/// Asides and quotations nested deeper are not looked into.
constexpr int kMaxDepth = 3;
/// What stands for a quotation or code: MeCab reads it as a name.
constexpr std::string_view kName = "X";

bool among(char32_t c, std::u32string_view set) { return set.find(c) != kNone; }
bool is_voicing_mark(char32_t c) { return c == 0x3099 || c == 0x309A || c == U'ﾞ' || c == U'ﾟ'; }
bool is_half_width(char32_t c) { return c >= U'｡' && c <= U'ﾟ'; }
bool is_drawl(char32_t c) { return among(c, U"ー〜～~"); }
bool is_comma(char32_t c) { return among(c, U"、，,､"); }
bool is_invisible(char32_t c) { return c == 0x200B || c == 0xFEFF || c == 0x2060 || c == 0xAD; }

bool is_pictograph(char32_t c) {
  return among(c, U"♪☆★♡") ||
         (c >= 0x2600 &&
          u_hasBinaryProperty(static_cast<UChar32>(c), UCHAR_EXTENDED_PICTOGRAPHIC) != 0);
}

std::string compose(std::string_view kana) {
  UErrorCode status = U_ZERO_ERROR;
  std::string composed;
  icu::StringByteSink<std::string> sink(&composed);
  icu::Normalizer2::getNFKCInstance(status)->normalizeUTF8(0, kana, sink, nullptr, status);
  return composed;
}

/// Drops punctuation, drawls, emoji and laughter, which would hide the last word from the rules.
std::string_view without_flourish(std::string_view body) {
  while (!body.empty()) {
    const char32_t last = text::last_code_point(body);
    if (text::is_hiragana(last) && last != U'っ') break;
    std::string_view shorter = text::drop_last_code_point(body);
    if (among(last, U"ーっッwｗ笑泣汗")) {
      while (text::last_code_point(shorter) == last) shorter = text::drop_last_code_point(shorter);
      const char32_t before = text::last_code_point(shorter);
      // 笑 after a particle is a word: 彼の笑.
      if (!(text::is_hiragana(before) || is_drawl(before)) || (last == U'汗' && before == U'の'))
        break;
    } else if (text::is_letter_or_digit(last) || among(last, U"%％℃")) {
      break;
    }
    body = shorter;
  }
  return body;
}

struct Context {
  bool quoted = false;
  bool aside = false;
  int depth = 0;
};

class Segmenter {
 public:
  Segmenter(std::string_view segment, Sentence& sentence,
            const std::function<void(Sentence&)>& visit)
      : segment_(segment), sentence_(sentence), visit_(visit) {}

  void split(Span within, Context context) {
    if (context.depth > kMaxDepth) return;
    std::vector<Region> regions;
    text::find_regions(segment_, within, regions);
    if (!context.aside && text::is_only_quotations(segment_, within, regions)) {
      split_inside(regions, Region::Kind::quotation, {true, false, context.depth + 1});
      return;
    }
    sentence_.quoted = context.quoted;
    sentence_.aside = context.aside;
    const std::size_t sentences_before = sentences_;
    restart();
    std::size_t at = within.begin;
    for (const Region& region : regions) {
      read_prose({at, region.span.begin});
      read_region(region);
      at = region.span.end;
    }
    read_prose({at, within.end});
    finish();
    split_inside(
        regions, Region::Kind::aside,
        {context.quoted, context.aside || sentences_ > sentences_before, context.depth + 1});
  }

 private:
  void split_inside(const std::vector<Region>& regions, Region::Kind kind, Context context) {
    for (const Region& region : regions) {
      if (region.kind == kind &&
          text::any_code_point(region.inner.of(segment_), text::is_hiragana)) {
        split(region.inner, context);
      }
    }
  }

  [[nodiscard]] std::string_view so_far() const { return sentence_.text.text(); }

  void restart() {
    sentence_.text.clear();
    sentence_.terminated = sentence_.question = false;
  }

  void extend_to(Span source) {
    if (so_far().empty()) sentence_.span.begin = source.begin;
    sentence_.span.end = source.end;
  }

  void read_region(const Region& region) {
    if (region.kind == Region::Kind::boundary) {
      finish();
    } else if (region.kind == Region::Kind::opaque || region.kind == Region::Kind::quotation) {
      if (sentence_.terminated || so_far().size() > kHardLimit) finish();
      extend_to(region.span);
      sentence_.text.replace(region.span, kName);
    }
  }

  void read_prose(Span prose) {
    const std::string_view bounded = segment_.substr(0, prose.end);
    for (std::size_t at = prose.begin; at < prose.end;) {
      const std::size_t begin = at;
      // Most of a text is a run of kana and kanji, which is copied in one piece.
      for (std::size_t next = at; next < prose.end && at - begin < kSoftLimit; at = next) {
        const char32_t c = text::next_code_point(bounded, next);
        if (c < U'ぁ' || c > 0x9FFF || is_voicing_mark(c) || c == U'ー') break;
      }
      if (at == begin) {
        const char32_t c = text::next_code_point(bounded, at);
        read_character(c, {begin, at}, bounded.substr(at));
        continue;
      }
      if (sentence_.terminated) finish();
      if (so_far().size() > kHardLimit) finish("、");
      extend_to({begin, at});
      sentence_.text.copy(segment_, {begin, at});
    }
  }

  [[nodiscard]] bool terminates(char32_t c, std::string_view rest) const {
    if (c == U'。' || c == U'｡') return true;
    const char32_t before = text::last_code_point(so_far());
    const char32_t after = text::first_code_point(rest);
    if (among(c, U"！？!?‼⁉")) {
      // Yahoo!で, and 本当？と聞いた, go on.
      const bool quoting = rest.starts_with("って") || rest.starts_with("と言") ||
                           rest.starts_with("と思") || rest.starts_with("と聞") ||
                           rest.starts_with("という") || rest.starts_with("と、");
      return !quoting && !(before < 0x80 && (text::is_hiragana(after) || after == U'='));
    }
    if (c == U'.' || c == U'．') {
      // Three dots are an ellipsis, as after a menu's label.
      return after != U'.' && text::is_japanese(before) &&
             (after > 0x80 || !text::is_letter_or_digit(after));
    }
    return text::is_hiragana(before) && is_pictograph(c);
  }

  void read_character(char32_t c, Span source, std::string_view rest) {
    if (c == U'\t' || c == U'\n' || c == U'\r' || c == U'|' || c == 0x2028) return finish();
    if (is_invisible(c) || (text::is_space(c) && (so_far().empty() || sentence_.terminated)))
      return;
    if (sentence_.terminated && text::is_letter_or_digit(c) && !among(c, U"wｗ")) finish();
    if (sentence_.terminated || terminates(c, rest)) {
      if (so_far().empty()) return;
      sentence_.terminated = true;
      sentence_.question = sentence_.question || among(c, U"？?⁉");
      sentence_.span.end = source.end;
      return;
    }
    if (so_far().size() > (is_comma(c) ? kSoftLimit : kHardLimit)) finish("、");
    if (!text::is_space(c)) extend_to(source);
    if (is_voicing_mark(c) && !so_far().empty()) {
      const Span last{text::drop_last_code_point(so_far()).size(), so_far().size()};
      const std::string voiced =
          compose(std::string(last.of(so_far())) + compose(source.of(segment_)));
      source.begin = sentence_.text.source_of(last).begin;
      sentence_.text.truncate(last.begin);
      sentence_.text.replace(source, voiced);
    } else if (is_half_width(c)) {
      sentence_.text.replace(source, compose(source.of(segment_)));
    } else if (!is_drawl(c) || !is_inside_polite_ending(rest)) {
      sentence_.text.copy(segment_, source);
    }
  }

  /// でーす, まーす, くださーい.
  [[nodiscard]] bool is_inside_polite_ending(std::string_view rest) const {
    return ((so_far().ends_with("で") || so_far().ends_with("ま")) && rest.starts_with("す")) ||
           (so_far().ends_with("さ") && rest.starts_with("い"));
  }

  void finish(std::string_view closer = {}) {
    const std::string_view body = without_flourish(so_far());
    if (!body.empty()) {
      const std::string_view flourish = so_far().substr(body.size());
      if (closer.empty()) {
        const bool unfinished = !sentence_.terminated && is_comma(text::first_code_point(flourish));
        closer = sentence_.question ? "？" : "。";
        if (unfinished) closer = "、";
      }
      sentence_.text.truncate(body.size());
      sentence_.text.replace({sentence_.span.end, sentence_.span.end}, closer);
      ++sentences_;
      visit_(sentence_);
    }
    restart();
  }

  std::string_view segment_;
  Sentence& sentence_;
  const std::function<void(Sentence&)>& visit_;
  std::size_t sentences_ = 0;
};

}  // namespace

void split_sentences(std::string_view segment, const std::function<void(Sentence&)>& visit) {
  // The buffers are kept between calls, but taken for this one, since `visit` may call again.
  thread_local Sentence spare;
  Sentence sentence = std::move(spare);
  Segmenter(segment, sentence, visit).split({0, segment.size()}, {});
  spare = std::move(sentence);
}

}  // namespace teinei::japanese
