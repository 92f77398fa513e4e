#pragma once

#include "formats/document.h"

namespace teinei::formats {

Segments parse_po(const text::TextFile& file);
/// XLIFF 1.2 and 2.0, and Android's resources. Other XML has no segments.
Segments parse_xml(const text::TextFile& file);
/// Flat and nested catalogues, ARB, and Xcode's string catalogues.
Segments parse_json(const text::TextFile& file);
Segments parse_yaml(const text::TextFile& file);
Segments parse_apple_strings(const text::TextFile& file);
Segments parse_properties(const text::TextFile& file);
Segments parse_table(const text::TextFile& file);
bool is_tab_separated_header(std::string_view line);
Segments parse_markdown(const text::TextFile& file);
/// SRT and WebVTT.
Segments parse_subtitles(const text::TextFile& file);
Segments parse_lines(const text::TextFile& file);

/// Appends `file[span]` with its backslash escapes resolved. False if a \u escape is malformed.
bool unescape(std::string_view file, Span span, text::MappedText& out);

/// The reverse of `unescape`, for text between double quotation marks.
std::string escape(std::string_view text);

inline constexpr std::string_view kReviewNote = "machine translation, needs review";

/// The slot of an empty string, which gets the escaped translation between `before` and `after`.
std::shared_ptr<Slot> quoted_slot(Span span, std::string before = "", std::string after = "");

/// The edit that puts `line` above the line with `offset`, ending as the file's lines do.
Edit line_above(std::string_view file, std::size_t offset, std::string_view line);

/// The end of the quoted string that opens at `open`, after its closing mark; npos if it has none.
std::size_t end_of_quoted(std::string_view file, std::size_t open);

/// The lines of `file[within]` without their ends.
std::vector<Span> line_spans(std::string_view file, Span within);

/// Where `part`, a view into `file`, lies.
inline Span span_in(std::string_view file, std::string_view part) {
  const auto begin = static_cast<std::size_t>(part.data() - file.data());
  return {begin, begin + part.size()};
}

/// Joins a wrapped line to what came before. Japanese is wrapped anywhere, and needs no space.
void join_wrapped(Span line_break, text::MappedText& out);

/// Many catalogues use the English text as the key.
std::string source_in_key(std::string_view key);

/// One segment for each branch of an ICU plural or select, in the words around it.
void expand_branches(Segment segment, Segments& out);

struct Branching {
  /// The outermost branches, if the text is one ICU plural or select and nothing else.
  std::vector<Span> branches;
  /// Whether it has one with words around it.
  bool inside_words = false;
  /// Then the same message with those words moved into each branch, if that keeps its sense.
  std::string hoisted;
};
Branching branches_of(std::string_view text);

}  // namespace teinei::formats
