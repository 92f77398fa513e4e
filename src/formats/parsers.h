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
Segments parse_markdown(const text::TextFile& file);
/// SRT and WebVTT.
Segments parse_subtitles(const text::TextFile& file);
Segments parse_lines(const text::TextFile& file);

/// Appends `file[span]` with its backslash escapes resolved. False if a \u escape is malformed.
bool unescape(std::string_view file, Span span, text::MappedText& out);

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

}  // namespace teinei::formats
