#include "check/sources.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "check/walk.h"
#include "detect/languages.h"
#include "text/unicode.h"

namespace teinei::checking {
namespace {
namespace fs = std::filesystem;
using formats::Segment;

const Language* language_of_text(const formats::Segments& segments) {
  constexpr std::size_t kEnough = 1 << 12;
  std::string sample;
  for (std::size_t i = 0; i < segments.size() && sample.size() < kEnough; ++i) {
    if (segments[i].text.text() != segments[i].source)
      sample.append(segments[i].text.text()) += '\n';
  }
  return identify_language(sample);
}

/// The locale of the segments that state none.
std::string file_locale(const Source& source, const formats::Segments& segments) {
  const formats::PathLocale& place = source.place;
  if (!place.locale.empty() && !place.by_plain_folder) return place.locale;
  // A folder named de or it may be no locale at all.
  const Language* written = language_of_text(segments);
  const Language* named = find_language(place.locale);
  const bool agrees =
      named != nullptr && (written == nullptr || named->tag.starts_with(written->tag));
  return agrees ? place.locale : std::string(written != nullptr ? written->tag : "");
}

void read_originals(Source& source, const formats::Format& format, const CheckOptions& options) {
  const auto path = std::ranges::find_if(
      source.place.originals, [](const std::string& file) { return fs::is_regular_file(file); });
  if (path == source.place.originals.end()) return;
  try {
    const formats::Document english(format, *path, text::read_bytes(*path), options.encoding);
    for (const Segment& segment : english.segments()) {
      if (!segment.key.empty()) source.originals[segment.key].append(segment.text.text()) += '\n';
    }
  } catch (const Error&) {
    // It only helps. Where it is checked itself, its fault is reported.
    source.originals.clear();
  }
}

void add_entries(Source& source, const formats::Segments& segments, const CheckOptions& options) {
  std::set<std::string_view> stated;
  for (const Segment& segment : segments) stated.insert(segment.locale);
  const bool overridden = !options.language.empty() && stated.size() <= 1;
  std::string fallback = options.language;
  if (fallback.empty() && stated.contains("")) fallback = file_locale(source, segments);
  if (source.named && fallback.empty() && stated.size() == 1 && stated.contains("") &&
      source.document->format().for_translations) {
    throw Error(source.path, "cannot tell the language; give --lang");
  }
  // de_DE.po may say only "de" in its header.
  const std::string by_path = formats::canonical_locale(source.place.locale);
  const Language* only = options.language.empty() ? nullptr : find_language(options.language);
  std::string_view last_stated = "?";
  Entry entry;
  for (const Segment& segment : segments) {
    if (segment.locale != last_stated) {
      last_stated = segment.locale;
      entry.locale = formats::canonical_locale(
          overridden || segment.locale.empty() ? fallback : segment.locale);
      if (by_path.starts_with(entry.locale + "-") && !(overridden && entry.locale == "pt"))
        entry.locale = by_path;
      entry.language = find_language(entry.locale);
    }
    if (entry.language == nullptr || entry.language->levels.empty() ||
        (only != nullptr && !overridden && entry.language != only))
      continue;
    const auto original = source.originals.find(segment.key);
    entry.source = segment.source.empty() && original != source.originals.end() ? original->second
                                                                                : segment.source;
    entry.segment = &segment;
    const bool translated =
        segment.text.text() != text::trim(entry.source) || entry.language->tag == "ja";
    if (translated && !segment.ignored && !source.policy->ignores(segment.key))
      source.entries.push_back(entry);
  }
}

}  // namespace

std::vector<Source> list_sources(const std::vector<std::string>& paths,
                                 const CheckOptions& options) {
  std::vector<Source> sources;
  std::map<fs::path, std::shared_ptr<const Policy>> policies{
      {{}, std::make_shared<const Policy>()}};
  std::map<fs::path, fs::path> configs;
  std::set<fs::path> seen;
  for (const std::string& path : paths) {
    const bool folder = fs::is_directory(path);
    for (const std::string& file : folder ? walk(path) : std::vector{path}) {
      const fs::path whole = fs::absolute(file).lexically_normal();
      auto [config, fresh] = configs.try_emplace(whole.parent_path(), options.config);
      if (fresh && options.config.empty()) config->second = Policy::find(whole.parent_path());
      auto& policy = policies[config->second];
      if (!policy) policy = std::make_shared<const Policy>(config->second);
      if (seen.insert(whole).second && !policy->excludes(file))
        sources.push_back({file, !folder, policy});
    }
  }
  return sources;
}

void load(Source& source, const CheckOptions& options, std::optional<std::string> bytes) {
  const formats::Format* format = formats::format_of(source.path);
  const bool on_disk = !bytes;
  source.place = formats::locale_in(on_disk ? fs::absolute(source.path).lexically_normal().string()
                                            : source.path);
  const Language* by_path = find_language(source.place.locale);
  bool is_ascii = false;
  try {
    if (on_disk) bytes = text::read_bytes(source.path);
    is_ascii = std::ranges::all_of(*bytes, [](unsigned char c) { return c < 0x80; });
    if (format == nullptr)
      throw Error(source.path, "its format is unknown; docs/checking.md lists the extensions");
    const auto& segments =
        source.document.emplace(*format, source.path, std::move(*bytes), options.encoding)
            .segments();
    const bool needs_originals = by_path != nullptr && by_path->levels.size() == 2;
    if (on_disk && needs_originals && !segments.empty() && !segments[0].key.empty())
      read_originals(source, *format, options);
    add_entries(source, segments, options);
  } catch (const Error& error) {
    // A repository is full of JSON and YAML that is neither a translation nor well-formed.
    if (source.named || format->for_translations || by_path != nullptr || !options.language.empty())
      source.error = error;
    // Only plain ASCII is surely no translation.
    else if (!is_ascii)
      source.skipped = std::string("skipped ") + error.what();
  }
  if (source.entries.empty()) source.document.reset();
}

}  // namespace teinei::checking
