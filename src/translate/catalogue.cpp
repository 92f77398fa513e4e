#include "translate/catalogue.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "check/policy.h"
#include "check/units.h"
#include "formats/locales.h"
#include "teinei/error.h"
#include "text/language_tag.h"
#include "text/unicode.h"

namespace teinei::translate {
namespace {
namespace fs = std::filesystem;
using formats::Segment;

struct Original {
  std::string text;
  /// As its file spells it.
  std::string raw;
};

/// By key, from the English file beside the catalogue.
std::map<std::string, std::vector<Original>> read_originals(const formats::Document& document,
                                                            const formats::PathLocale& place) {
  constexpr std::size_t kCdataOpener = 9;
  std::map<std::string, std::vector<Original>> originals;
  const auto path = std::ranges::find_if(
      place.originals, [](const std::string& file) { return fs::is_regular_file(file); });
  if (path == place.originals.end()) return originals;
  const formats::Document english(document.format(), *path, text::read_bytes(*path), "UTF-8");
  for (const Segment& segment : english.format().parse(english.file())) {
    if (segment.text.text().empty()) continue;
    Span span = segment.span();
    span.begin -= std::min(span.begin, kCdataOpener);
    originals[segment.key].push_back(
        {std::string(segment.text.text()), std::string(span.of(english.file().text()))});
  }
  return originals;
}

/// The level that `.teinei.toml` states, else the one that most strings have, else polite.
Label level_of(const std::string& path, const std::vector<Segment>& segments,
               const std::string& locale) {
  const Language* language = find_language(locale);
  if (language == nullptr || language->levels.empty()) return Label::neutral;
  if (const fs::path config = checking::Policy::find(fs::absolute(path).parent_path());
      !config.empty()) {
    const Label stated = checking::Policy(config).expected(path, formats::canonical_locale(locale),
                                                           formats::Part::string);
    if (stated != Label::neutral) return stated;
  }
  std::map<Label, int, std::greater<>> votes{{Label::polite, 0}};
  for (const Segment& segment : segments) {
    for (const checking::Unit& unit : checking::find_units(segment, segment.source, *language))
      ++votes[unit.markers.back().label];
  }
  return std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
}

}  // namespace

FilledCatalogue fill_catalogue(const formats::Document& document, const Translator& translator,
                               TranslateOptions options) {
  const text::TextFile& file = document.file();
  const formats::PathLocale place =
      formats::locale_in(fs::absolute(file.name()).lexically_normal());
  const bool path_tells =
      !place.locale.empty() && (!place.by_plain_folder || formats::is_known_locale(place.locale));
  std::string locale = path_tells ? place.locale : translator.language();
  std::vector<Segment> segments = document.format().parse(file);
  const auto is_foreign = [&](const Segment& segment) {
    return text::primary_language(segment.locale.empty() ? locale : segment.locale) !=
           text::primary_language(translator.language());
  };
  if (std::erase_if(segments, is_foreign) > 0 && segments.empty()) {
    throw Error(
        file.name(),
        fmt::format(
            "it has no entries in '{}', which the model writes; choose another with --model",
            translator.language()));
  }
  if (!segments.empty() && !segments[0].locale.empty()) locale = segments[0].locale;
  if (options.formality == Label::neutral)
    options.formality = level_of(file.name(), segments, locale);

  auto originals = read_originals(document, place);
  std::map<std::string, std::size_t> forms_left;
  for (const Segment& segment : segments) ++forms_left[segment.key];
  std::vector<const Segment*> blanks;
  std::vector<std::string> sources;
  std::vector<std::string> raw_sources;
  for (const Segment& segment : segments) {
    const std::size_t from_end = forms_left[segment.key]--;
    if (!segment.slot || segment.ignored) continue;
    // Two regions of one language may lack their entries in the same place.
    if (!blanks.empty() && blanks.back()->slot->span == segment.slot->span) continue;
    // Plural forms line up from the last, which every language has.
    const std::vector<Original>& forms = originals[segment.key];
    const Original original = forms.empty()
                                  ? Original{segment.source}
                                  : forms[forms.size() - std::min(from_end, forms.size())];
    blanks.push_back(&segment);
    sources.push_back(original.text.find(formats::kEntityMark) == std::string::npos ? original.text
                                                                                    : "");
    raw_sources.push_back(original.raw);
  }

  FilledCatalogue filled{.level = options.formality};
  std::vector<Translation> translations = translator.translate_batch(sources, options);
  std::vector<Edit> edits;
  text::Positions positions(file.text());
  for (std::size_t i = 0; i < blanks.size(); ++i) {
    const formats::Slot& slot = *blanks[i]->slot;
    std::string& translated = translations[i].text;
    // A label has no full stop.
    if (translated.ends_with("。") && sources[i].find_first_of(".!") == std::string::npos)
      translated = text::drop_last_code_point(translated);
    auto& entry = filled.entries.emplace_back(
        FilledCatalogue::Entry{positions.at(slot.span.begin).first, blanks[i]->key});
    if (!text::trim(sources[i]).empty()) entry.translation = translations[i];
    if (!entry.is_written()) continue;
    edits.insert(edits.end(), slot.review_marks.begin(), slot.review_marks.end());
    edits.push_back({slot.span, slot.spell(translated, raw_sources[i])});
  }
  filled.bytes = document.with_edits(std::move(edits)).file().bytes();
  return filled;
}

}  // namespace teinei::translate
