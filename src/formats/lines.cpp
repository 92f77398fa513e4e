// The formats that are read line by line.

#include "formats/parsers.h"
#include "teinei/error.h"
#include "text/code_fences.h"
#include "text/unicode.h"

namespace teinei::formats {

Segments parse_subtitles(const text::TextFile& file) {
  const std::string_view text = file.text();
  enum class Place : std::uint8_t { between, after_name, cue, other_block };
  Place place = text.starts_with("WEBVTT") ? Place::other_block : Place::between;
  std::string_view name;
  Segments segments;
  for (const Span span : line_spans(text, {0, text.size()})) {
    const std::string_view line = text::trim(span.of(text));
    if (line.find("-->") != std::string_view::npos) {
      segments.push_back(
          {.key = std::string(place == Place::after_name ? name : line), .part = Part::subtitle});
      place = Place::cue;
    } else if (place == Place::after_name) {
      throw Error(file.name(), file.line_at(span.begin),
                  "a cue lacks its times; write a line such as 00:00:01,000 --> 00:00:02,000");
    } else if (line.empty()) {
      place = Place::between;
    } else if (place == Place::cue) {
      join_wrapped({span.begin, span.begin}, segments.back().text);
      segments.back().text.copy(text, span_in(text, line));
    } else if (place == Place::between) {
      name = line;
      place = line.starts_with("NOTE") || line == "STYLE" || line == "REGION" ? Place::other_block
                                                                              : Place::after_name;
    }
  }
  return segments;
}

Segments parse_lines(const text::TextFile& file) {
  // Excel saves a sheet as "Unicode Text".
  if (is_tab_separated_header(file.text().substr(0, file.text().find_first_of("\r\n"))))
    return parse_table(file);
  Segments segments;
  text::CodeFences fences;
  for (const Span line : line_spans(file.text(), {0, file.text().size()})) {
    if (!fences.is_code(line.of(file.text())))
      segments.emplace_back(Segment{.part = Part::body}).text.copy(file.text(), line);
  }
  return segments;
}

}  // namespace teinei::formats
