#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "teinei/label.h"

namespace teinei::text {

/// A working copy of the user's text, with parts left out or replaced, that maps back to it.
class MappedText {
 public:
  void clear() {
    text_.clear();
    pieces_.clear();
  }

  /// Appends `original[source]` as it is.
  void copy(std::string_view original, Span source) {
    if (source.size() == 0) return;
    if (pieces_.empty() || !pieces_.back().exact || pieces_.back().source.end != source.begin) {
      pieces_.push_back({text_.size(), {source.begin, source.begin}, true});
    }
    pieces_.back().source.end = source.end;
    text_ += source.of(original);
  }

  /// Appends `replacement` in the place of `source`.
  void replace(Span source, std::string_view replacement) {
    pieces_.push_back({text_.size(), source, false});
    text_ += replacement;
  }

  /// Appends a span of another working copy of the same text.
  void append(const MappedText& other, Span span) {
    for (std::size_t at = span.begin; at < span.end;) {
      const auto piece = other.piece_at(at);
      const std::size_t end =
          piece + 1 != other.pieces_.end() ? std::min(span.end, (piece + 1)->begin) : span.end;
      pieces_.push_back({text_.size(), other.source_of({at, end}), piece->exact});
      text_ += other.text().substr(at, end - at);
      at = end;
    }
  }

  /// Keeps the first `size` bytes.
  void truncate(std::size_t size) {
    while (!pieces_.empty() && pieces_.back().begin >= size) pieces_.pop_back();
    if (!pieces_.empty() && pieces_.back().exact) {
      pieces_.back().source.end = pieces_.back().source.begin + (size - pieces_.back().begin);
    }
    text_.resize(size);
  }

  [[nodiscard]] std::string_view text() const { return text_; }

  /// The user's bytes behind a span of this text. An empty span sticks to what precedes it.
  [[nodiscard]] Span source_of(Span span) const {
    const Piece& last = *piece_at(span.end > 0 ? span.end - 1 : 0);
    const std::size_t end =
        last.exact ? last.source.begin + span.end - last.begin : last.source.end;
    if (span.size() == 0) return {end, end};
    const Piece& first = *piece_at(span.begin);
    return {first.source.begin + (first.exact ? span.begin - first.begin : 0), end};
  }

  /// Whether nothing of the user's text was left out inside `span`.
  [[nodiscard]] bool is_unbroken(Span span) const {
    if (span.size() == 0) return true;
    for (auto piece = piece_at(span.begin); piece != piece_at(span.end - 1); ++piece) {
      if (piece->source.end != (piece + 1)->source.begin) return false;
    }
    return true;
  }

 private:
  struct Piece {
    std::size_t begin;
    Span source;
    bool exact;
  };

  [[nodiscard]] std::vector<Piece>::const_iterator piece_at(std::size_t offset) const {
    return std::ranges::upper_bound(pieces_, offset, {}, &Piece::begin) - 1;
  }

  std::string text_;
  std::vector<Piece> pieces_;
};

}  // namespace teinei::text
