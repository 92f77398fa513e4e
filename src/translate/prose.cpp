#include "translate/prose.h"

#include <algorithm>
#include <utility>

#include "formats/parsers.h"
#include "text/sentences.h"
#include "text/unicode.h"
#include "translate/numbers.h"

namespace teinei::translate {
namespace {

/// Holds a kept stretch's place until its sentence is known. It is a capital, so a sentence can
/// start with it.
constexpr std::string_view kMark = "\u2126";
constexpr std::size_t kMostStandIns = 4;
constexpr auto kNone = std::string_view::npos;

struct Quotes {
  std::string_view opener;
  std::string_view closer;
};
constexpr std::array<Quotes, 4> kQuotes{{{"\"", "\""}, {"“", "”"}, {"'", "'"}, {"‘", "’"}}};
constexpr Quotes kCorners{"「", "」"};

void append_parts(Parts& parts, const Parts& more) {
  parts.insert(parts.end(), more.begin(), more.end());
}

}  // namespace

Prose::Prose(Layout& layout, const Backend& backend, Setting setting)
    : layout_(layout),
      backend_(backend),
      setting_(setting),
      spaced_(!backend.language().starts_with("ja") && !backend.language().starts_with("zh")) {}

bool Prose::is_reserved(std::string_view word) { return word.find(kMark) != kNone; }

std::size_t Prose::add_kept(Parts kept, std::string_view after) {
  const auto* const quotes = std::ranges::find_if(kQuotes, [&](const Quotes& pair) {
    return words_.ends_with(pair.opener) && after.starts_with(pair.closer);
  });
  const std::size_t taken = quotes != kQuotes.end() ? quotes->closer.size() : 0;
  if (taken > 0) {
    words_.resize(words_.size() - quotes->opener.size());
    const Quotes& written = spaced_ ? *quotes : kCorners;
    kept.insert(kept.begin(), {std::string(written.opener)});
    kept.push_back({std::string(written.closer)});
  }
  // In "Error: %s", the value is no part of the sentence.
  if (after.size() == taken && words_.ends_with(": ")) {
    words_.resize(words_.size() - 2);
    kept.insert(kept.begin(), {": "});
    setting_ = std::max(setting_, Setting::message);
    add_boundary(kept);
    return taken;
  }
  // Neighbours, such as a first and a last name, move as one.
  if (words_.ends_with(std::string(kMark) + " ")) {
    words_.pop_back();
    kept_.back().push_back({" "});
  }
  if (words_.ends_with(kMark)) {
    append_parts(kept_.back(), kept);
  } else {
    words_ += kMark;
    kept_.push_back(std::move(kept));
  }
  return taken;
}

void Prose::add_boundary(const Parts& boundary) {
  flush();
  append_parts(parts_, boundary);
}

Parts Prose::finish() {
  flush();
  return std::move(parts_);
}

void Prose::flush() {
  add_sentences(words_);
  words_.clear();
}

void Prose::add_sentences(std::string_view marked) {
  std::size_t at = 0;
  for (std::string_view sentence : text::split_sentences(marked, "en")) {
    const Span span = formats::span_in(marked, sentence);
    if (spaced_ || at == 0) parts_.push_back({std::string(marked.substr(at, span.begin - at))});
    for (std::size_t size = 0; std::exchange(size, sentence.size()) != sentence.size();)
      sentence = add_quotation(sentence);
    if (!sentence.empty()) add_sentence(sentence);
    at = span.end;
  }
  parts_.push_back({std::string(marked.substr(at))});
}

// Models lose the marks around whole sentences, and so leave the others unpaired.
std::string_view Prose::add_quotation(std::string_view marked) {
  for (const Quotes& quotes : std::span(kQuotes).first(2)) {
    if (!marked.starts_with(quotes.opener)) continue;
    const std::size_t close = marked.find(quotes.closer, quotes.opener.size());
    if (close == kNone || std::string_view(".?!").find(marked[close - 1]) == kNone) break;
    const std::string_view inside =
        marked.substr(quotes.opener.size(), close - quotes.opener.size());
    const std::string_view rest = text::trim(marked.substr(close + quotes.closer.size()));
    if (inside.find(quotes.opener) != kNone || (!rest.empty() && !rest.starts_with(quotes.opener)))
      break;
    const Quotes& written = spaced_ ? quotes : kCorners;
    parts_.push_back({std::string(written.opener)});
    add_sentences(inside);
    parts_.push_back({std::string(written.closer) + (spaced_ && !rest.empty() ? " " : "")});
    return rest;
  }
  return marked;
}

void Prose::add_sentence(std::string_view marked) {
  Sentence sentence{text::replace_all(marked, kMark, " ")};
  if (std::ranges::none_of(sentence.source, [](unsigned char c) { return std::isalpha(c) != 0; })) {
    for (std::size_t mark = 0; (mark = marked.find(kMark)) != kNone; kept_.pop_front()) {
      parts_.push_back({std::string(marked.substr(0, mark))});
      append_parts(parts_, kept_.front());
      marked.remove_prefix(mark + kMark.size());
    }
    return parts_.push_back({std::string(marked)});
  }
  const std::size_t marks = (marked.size() - sentence.source.size()) / (kMark.size() - 1);
  // Near the length that a model has seen little of, it drops clauses.
  auto halves = backend_.fits(sentence.source + " " + sentence.source)
                    ? std::pair(marked, std::string_view())
                    : text::halve_between_clauses(marked);
  if (halves.second.empty() && (marks > kMostStandIns || !backend_.fits(sentence.source)))
    halves = text::halve(marked);
  if (halves.second.empty()) return add_whole(marked, std::move(sentence));
  add_sentence(halves.first);
  if (spaced_) parts_.push_back({" "});
  add_sentence(halves.second);
}

void Prose::add_whole(std::string_view marked, Sentence sentence) {
  std::string source;
  for (std::size_t mark = 0; (mark = marked.find(kMark)) != kNone; kept_.pop_front()) {
    source += marked.substr(0, mark);
    marked.remove_prefix(mark + kMark.size());
    Parts& kept = kept_.front();
    const std::string symbol =
        free_symbol(sentence, kept.size() == 1 && is_count(kept[0].literal, marked, spaced_));
    sentence.stand_ins.push_back({symbol, std::move(kept)});
    layout_.whole = layout_.whole && !symbol.empty();
    source += symbol;
  }
  sentence.source = source.append(marked);
  sentence.open_ended =
      setting_ != Setting::text && source.find_last_of(".!?") != source.size() - 1;
  sentence.fragment =
      sentence.open_ended && (setting_ == Setting::element || std::ranges::count(source, ' ') < 2);
  parts_.push_back({"", static_cast<int>(layout_.sentences.size())});
  layout_.sentences.push_back(std::move(sentence));
}

}  // namespace teinei::translate
