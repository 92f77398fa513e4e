#include "check/units.h"

#include <algorithm>

#include "address/grammar.h"
#include "japanese/analysis.h"
#include "japanese/labels.h"
#include "text/unicode.h"

namespace teinei::checking {
namespace {

using formats::Part;

std::vector<Unit> japanese_units(std::string_view text, bool has_labels) {
  std::vector<Unit> units;
  japanese::analyse(text, [&](const japanese::Sentence& sentence) {
    if (has_labels && japanese::is_label(sentence)) return;
    Unit unit{sentence.span};
    for (std::size_t i = 0; i < sentence.predicates.size(); ++i) {
      const Ending ending = japanese::ending_of(sentence, i);
      if (ending == Ending::none) continue;
      unit.markers.push_back({japanese::ending_span(sentence, i),
                              ending == Ending::polite ? Label::polite : Label::informal});
    }
    if (!unit.markers.empty()) units.push_back(std::move(unit));
  });
  return units;
}

/// The sentence around a marker, in a language that writes spaces.
Span sentence_around(std::string_view text, Span marker, std::size_t earliest) {
  const auto ends_sentence = [&](std::size_t space) {
    return text[space] == '\n' ||
           (text[space] == ' ' && std::u32string_view(U".!?।").find(text::last_code_point(
                                      text.substr(0, space))) != std::u32string_view::npos);
  };
  while (marker.begin > earliest && !ends_sentence(marker.begin - 1)) --marker.begin;
  while (marker.end < text.size() && !ends_sentence(marker.end)) ++marker.end;
  return marker;
}

std::vector<Unit> other_units(std::string_view text, std::string_view source,
                              const Language& language) {
  std::vector<Unit> units;
  for (const Evidence& marker :
       address::Grammar::of(language.tag).detect(text, source, false).evidence) {
    // A Korean label may be a bare verb: 저장하다.
    if (language.tag == "ko" && marker.label == Label::informal && marker.span.end == text.size() &&
        text.find(' ') == std::string_view::npos)
      continue;
    if (units.empty() || units.back().span.end <= marker.span.begin) {
      units.push_back(
          {sentence_around(text, marker.span, units.empty() ? 0 : units.back().span.end)});
    }
    units.back().markers.push_back(marker);
  }
  return units;
}

}  // namespace

std::vector<Unit> find_units(const formats::Segment& segment, std::string_view source,
                             const Language& language) {
  const std::string_view text = segment.text.text();
  std::vector<Unit> units = language.tag == "ja"
                                ? japanese_units(text, segment.part != Part::subtitle)
                                : other_units(text, source, language);
  if (segment.part != Part::string || units.empty()) return units;
  for (const Unit& unit : std::span(units).subspan(1))
    units[0].markers.insert(units[0].markers.end(), unit.markers.begin(), unit.markers.end());
  units.resize(1);
  units[0].span = {0, text.size()};
  return units;
}

Rewrite rewrite_segment(const formats::Segment& segment, RewriteOptions options) {
  options.keep_labels = segment.part != Part::subtitle;
  return rewrite(segment.text.text(), options);
}

}  // namespace teinei::checking
