#include "translate/layout.h"

#include <algorithm>
#include <deque>

#include "formats/parsers.h"
#include "text/sentences.h"
#include "text/unicode.h"
#include "translate/kept.h"
#include "translate/numbers.h"

namespace teinei::translate {
namespace {

/// Holds a kept stretch's place until its sentence is known. It is a capital, so a sentence can
/// start with it.
constexpr std::string_view kMark = "\u2126";
constexpr std::size_t kMostStandIns = 4;
constexpr int kMaxDepth = 16;

void append_parts(Parts& parts, const Parts& more) {
  parts.insert(parts.end(), more.begin(), more.end());
}

/// The size of the entity for an apostrophe that `rest` starts with, or 0. It is part of a word.
std::size_t escaped_apostrophe(std::string_view rest, bool in_message) {
  if (in_message && rest.starts_with("''")) return 2;
  for (const std::string_view entity : {"&apos;", "&#39;", "&#x27;", "&rsquo;"}) {
    if (rest.starts_with(entity)) return entity.size();
  }
  return 0;
}

/// The size of a line's indentation with its bullet, number or heading mark.
std::size_t prefix_size(std::string_view line) {
  const std::size_t start = std::min(line.find_first_not_of(' '), line.size());
  std::size_t end = line.find_first_not_of("0123456789", start);
  const bool numbered = end > start && end <= start + 2 && end < line.size() &&
                        (line[end] == '.' || line[end] == ')');
  end = numbered ? end + 1 : line.find_first_not_of("#>*+-", start);
  if (end >= line.size() || line[end] != ' ') return start;
  const std::string_view box = line.substr(++end, 4);
  return box == "[ ] " || box == "[x] " || box == "[X] " ? end + box.size() : end;
}

}  // namespace

class LayoutBuilder {
 public:
  LayoutBuilder(Layout& layout, const Backend& backend, std::span<const std::string> ignore_tags,
                int depth = 0, bool in_plural = false, bool in_element = false)
      : layout_(layout),
        backend_(backend),
        ignore_tags_(ignore_tags),
        depth_(depth),
        in_plural_(in_plural),
        in_element_(in_element) {}

  Parts build(std::string_view text) {
    const formats::Branching branching = formats::branches_of(text);
    if (!branching.hoisted.empty() && depth_ <= kMaxDepth) return build(branching.hoisted);
    layout_.whole = layout_.whole && !branching.inside_words && depth_ <= kMaxDepth;
    if (depth_ > kMaxDepth) return {{std::string(text)}};
    if (!branching.branches.empty()) return parts_of(text, {text.size(), branching.branches}, true);
    const NameFinder names(text, backend_);
    for (std::size_t at = 0; at < text.size();) {
      const std::string_view rest = text.substr(at);
      if (const std::size_t size = (at == 0 || text[at - 1] == '\n') ? prefix_size(rest) : 0;
          size > 0) {
        parts_.push_back({std::string(rest.substr(0, size))});
        at += size;
        continue;
      }
      if (const std::size_t size = escaped_apostrophe(rest, in_plural_); size > 0) {
        prose_ += '\'';
        at += size;
        continue;
      }
      std::optional<Kept> kept = match_kept(text, at);
      if (!kept) {
        const auto [size, keep] = names.word_at(at);
        if (keep || rest.substr(0, size).find(kMark) != std::string_view::npos) kept = Kept{size};
        if (!kept) prose_ += rest.substr(0, size);
        at += kept ? 0 : size;
      }
      if (!kept) continue;
      at += kept->size;
      Parts parts =
          kept->replacement.empty() ? parts_of(rest, *kept, false) : Parts{{kept->replacement}};
      if (!kept->boundary) at += take_quotation_marks(parts, text.substr(at));
      // In "Error: %s", the value is no part of the sentence.
      if (!kept->boundary && at == text.size() && prose_.ends_with(": ")) {
        prose_.resize(prose_.size() - 2);
        parts.insert(parts.begin(), {": "});
        in_element_ = kept->boundary = true;
      }
      take(std::move(parts), kept->boundary);
    }
    finish_prose();
    return std::move(parts_);
  }

 private:
  std::optional<Kept> match_kept(std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    if (in_plural_ && rest.starts_with("'#'")) return Kept{3};
    if (in_plural_ && rest.starts_with('#')) return Kept{1};
    if (auto syntax = match_syntax(rest, ignore_tags_)) return syntax;
    // A menu's access key, as in &File, belongs to a letter that the translation may lack.
    if (rest.starts_with('&') && rest.size() > 2 &&
        std::isalpha(static_cast<unsigned char>(rest[1])) != 0 &&
        std::islower(static_cast<unsigned char>(rest[2])) != 0)
      layout_.whole = false;
    if (at > 0 && std::string_view(" \n(\"'$").find(text[at - 1]) == std::string_view::npos)
      return std::nullopt;
    auto quantity = match_quantity(rest, backend_.language().starts_with("ja"));
    return quantity ? quantity : match_code(rest);
  }

  /// Moves the marks of "%s" into its kept parts. Returns how many bytes of `after` that took.
  std::size_t take_quotation_marks(Parts& kept, std::string_view after) {
    for (const auto& [opener, closer] :
         std::array<std::pair<std::string_view, std::string_view>, 4>{
             {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}}}) {
      if (!prose_.ends_with(opener) || !after.starts_with(closer)) continue;
      prose_.resize(prose_.size() - opener.size());
      kept.insert(kept.begin(), {spaced_ ? std::string(opener) : "「"});
      kept.push_back({spaced_ ? std::string(closer) : "」"});
      return closer.size();
    }
    return 0;
  }

  Parts parts_of(std::string_view rest, const Kept& kept, bool branches) {
    Parts parts;
    std::size_t at = 0;
    for (const Span inner : kept.inner) {
      parts.push_back({std::string(rest.substr(at, inner.begin - at))});
      append_parts(parts, LayoutBuilder(layout_, backend_, ignore_tags_, depth_ + 1,
                                        in_plural_ || branches, in_element_ || !branches)
                              .build(inner.of(rest)));
      at = inner.end;
    }
    parts.push_back({std::string(rest.substr(at, kept.size - at))});
    return parts;
  }

  void take(Parts kept, bool boundary) {
    if (boundary) {
      finish_prose();
      return append_parts(parts_, kept);
    }
    // Neighbours, such as a first and a last name, move as one.
    if (prose_.ends_with(std::string(kMark) + " ")) {
      prose_.pop_back();
      kept_.back().push_back({" "});
    }
    if (prose_.ends_with(kMark)) return append_parts(kept_.back(), kept);
    prose_ += kMark;
    kept_.push_back(std::move(kept));
  }

  void finish_prose() {
    add_sentences(prose_);
    prose_.clear();
  }

  void add_sentences(std::string_view prose) {
    std::size_t at = 0;
    for (const std::string_view sentence : text::split_sentences(prose, "en")) {
      const Span span = formats::span_in(prose, sentence);
      if (spaced_ || at == 0) parts_.push_back({std::string(prose.substr(at, span.begin - at))});
      add_sentence(sentence);
      at = span.end;
    }
    parts_.push_back({std::string(prose.substr(at))});
  }

  /// Models lose quotation marks around whole sentences, and so leave the others unpaired.
  bool add_quotation(std::string_view marked) {
    const bool curly = marked.starts_with("“");
    const std::string_view closer = curly ? "”" : "\"";
    const std::size_t close = marked.find(closer, closer.size());
    if ((!curly && !marked.starts_with('"')) || close == std::string_view::npos || close < 2 ||
        std::string_view(".?!").find(marked[close - 1]) == std::string_view::npos)
      return false;
    const std::string_view rest = text::trim(marked.substr(close + closer.size()));
    if (!rest.empty() && !rest.starts_with(marked.substr(0, closer.size()))) return false;
    parts_.push_back({spaced_ ? std::string(marked.substr(0, closer.size())) : "「"});
    add_sentences(marked.substr(closer.size(), close - closer.size()));
    parts_.push_back({spaced_ ? std::string(closer) + (rest.empty() ? "" : " ") : "」"});
    if (!rest.empty()) add_sentence(rest);
    return true;
  }

  void add_sentence(std::string_view marked) {
    if (add_quotation(marked)) return;
    Sentence sentence{text::replace_all(marked, kMark, " ")};
    const bool has_words =
        std::ranges::any_of(sentence.source, [](unsigned char c) { return std::isalpha(c) != 0; });
    const std::size_t marks = (marked.size() - sentence.source.size()) / (kMark.size() - 1);
    // Near the length that a model has seen little of, it drops clauses.
    const bool long_one = has_words && !backend_.fits(sentence.source + " " + sentence.source);
    auto halves =
        long_one ? text::halve_between_clauses(marked) : std::pair(marked, std::string_view());
    if (halves.second.empty() && has_words &&
        (marks > kMostStandIns || !backend_.fits(sentence.source)))
      halves = text::halve(marked);
    if (!halves.second.empty()) {
      add_sentence(halves.first);
      if (spaced_) parts_.push_back({" "});
      return add_sentence(halves.second);
    }
    std::string source;
    for (std::size_t mark = 0; (mark = marked.find(kMark)) != std::string_view::npos;
         marked.remove_prefix(mark + kMark.size())) {
      if (!has_words) {
        parts_.push_back({std::string(marked.substr(0, mark))});
        append_parts(parts_, kept_.front());
      } else {
        const bool count =
            kept_.front().size() == 1 &&
            is_count(kept_.front()[0].literal, marked.substr(mark + kMark.size()), spaced_);
        const std::string symbol = free_symbol(sentence, count);
        sentence.stand_ins.push_back({symbol, std::move(kept_.front())});
        layout_.whole = layout_.whole && !symbol.empty();
        source.append(marked.substr(0, mark)) += symbol;
      }
      kept_.pop_front();
    }
    if (!has_words) return parts_.push_back({std::string(marked)});
    sentence.source = source.append(marked);
    sentence.open_ended =
        (in_element_ || in_plural_) && source.find_last_of(".!?") != source.size() - 1;
    sentence.fragment = sentence.open_ended && (in_element_ || std::ranges::count(source, ' ') < 2);
    parts_.push_back({"", static_cast<int>(layout_.sentences.size())});
    layout_.sentences.push_back(std::move(sentence));
  }

  Layout& layout_;
  const Backend& backend_;
  std::span<const std::string> ignore_tags_;
  /// Whether the target language puts spaces between sentences.
  bool spaced_ = !backend_.language().starts_with("ja") && !backend_.language().starts_with("zh");
  int depth_;
  bool in_plural_;
  bool in_element_;
  Parts parts_;
  std::string prose_;
  /// What each mark in `prose_` stands for.
  std::deque<Parts> kept_;
};

Layout::Layout(std::string_view text, const Backend& backend,
               std::span<const std::string> ignore_tags) {
  if (!text::trim(text).empty()) parts_ = LayoutBuilder(*this, backend, ignore_tags).build(text);
}

}  // namespace teinei::translate
