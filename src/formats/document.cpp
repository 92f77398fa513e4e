#include "formats/document.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "formats/parsers.h"
#include "teinei/error.h"
#include "text/unicode.h"

namespace teinei::formats {
namespace {

constexpr auto kNone = std::string_view::npos;

constexpr std::array kFormats{
    Format{"po", ".po", parse_po, true},
    Format{"xliff", ".xliff .xlf", parse_xml, true},
    Format{"android", ".xml", parse_xml},
    Format{"json", ".json", parse_json},
    Format{"arb", ".arb", parse_json, true},
    Format{"xcstrings", ".xcstrings", parse_json, true},
    Format{"yaml", ".yml .yaml", parse_yaml},
    Format{"strings", ".strings", parse_apple_strings, true},
    Format{"properties", ".properties", parse_properties},
    Format{"csv", ".csv .tsv", parse_table},
    Format{"markdown", ".md .markdown .mdx", parse_markdown, false, false},
    Format{"subtitles", ".srt .vtt", parse_subtitles, true, false},
    Format{"text", ".txt", parse_lines, false, false},
};

/// The encoding that a PO header or an XML declaration names, or that Java gives a .properties
/// file.
std::string stated_encoding(const Format& format, std::string_view bytes,
                            const std::string& otherwise) {
  if (format.parse == parse_properties)
    return otherwise == "UTF-8" && !text::is_utf8(bytes) ? "ISO-8859-1" : otherwise;
  const std::string_view lead = format.parse == parse_po ? "; charset=" : " encoding=";
  if (format.parse == parse_xml)
    bytes = bytes.starts_with("<?xml") ? bytes.substr(0, bytes.find('>')) : "";
  const std::size_t at =
      format.parse == parse_po || format.parse == parse_xml ? bytes.find(lead) : kNone;
  if (at == kNone) return otherwise;
  bytes.remove_prefix(std::min(bytes.find_first_not_of("\"'", at + lead.size()), bytes.size()));
  const std::string name(bytes.substr(0, bytes.find_first_of("\"'\\ \n")));
  // Templates say CHARSET, and a declaration that could be read as ASCII is not in UTF-16.
  return name == "CHARSET" || text::ascii_lower(name).starts_with("utf") ? otherwise : name;
}

text::TextFile decode(const Format& format, std::string name, std::string bytes,
                      const std::string& encoding) {
  const std::string stated = stated_encoding(format, bytes, encoding);
  return {std::move(name), std::move(bytes), stated};
}

/// A mark ignores the entry on its own line, else the next one.
void mark_ignored(std::string_view file, Segments& segments) {
  auto next = segments.begin();
  for (std::size_t at = 0; (at = file.find(kIgnoreMark, at)) != kNone; at += kIgnoreMark.size()) {
    while (next != segments.end() && next->span().begin < at) ++next;
    const std::size_t end_before =
        next != segments.begin() ? std::min((next - 1)->span().end, at) : kNone;
    const bool trailing = end_before != kNone &&
                          file.substr(end_before, at - end_before).find_first_of("\r\n") == kNone;
    auto marked = trailing ? next - 1 : next;
    if (marked == segments.end()) break;
    const auto same_entry = [&](const Segment& other) {
      return !other.key.empty() && other.key == marked->key;
    };
    marked->ignored = true;
    for (auto later = marked + 1; later != segments.end() && same_entry(*later) && !later->ignored;
         ++later)
      later->ignored = true;
    for (auto earlier = marked;
         earlier != segments.begin() && same_entry(*--earlier) && !earlier->ignored;)
      earlier->ignored = true;
  }
}

}  // namespace

std::span<const Format> all_formats() { return kFormats; }

const Format* format_of(const std::string& path) {
  const std::string extension = text::ascii_lower(std::filesystem::path(path).extension().string());
  const auto* const found = std::ranges::find_if(kFormats, [&](const Format& format) {
    return std::ranges::count(text::split(format.extensions, ' '), extension) > 0;
  });
  return found != kFormats.end() ? found : nullptr;
}

const Format* format_named(std::string_view name, const std::string& path) {
  const auto* const found = std::ranges::find(kFormats, name, &Format::name);
  return found != kFormats.end() ? found : format_of(path);
}

Document::Document(const Format& format, std::string name, std::string bytes,
                   const std::string& encoding)
    : format_(&format), file_(decode(format, std::move(name), std::move(bytes), encoding)) {
  for (Segment& segment : format.parse(file_)) {
    if (text::trim(segment.text.text()).empty()) continue;
    if (segment.part == Part::string) {
      expand_branches(std::move(segment), segments_);
    } else {
      segments_.push_back(std::move(segment));
    }
  }
  mark_ignored(file_.text(), segments_);
}

std::optional<Edit> Document::locate(const Segment& segment, const Edit& edit) const {
  Edit located{segment.text.source_of(edit.span), edit.replacement};
  if (!segment.text.is_unbroken(edit.span)) {
    // gettext wraps a string anywhere. The break stays, after the new words.
    const std::string_view old = located.span.of(file_.text());
    const std::size_t open = old.find('"');
    if (format_->parse != parse_po || open == kNone) return std::nullopt;
    const std::string_view gap = old.substr(open, old.rfind('"') + 1 - open);
    if (gap.size() < 2 || gap.find_first_not_of("\" \t\r\n") != kNone) return std::nullopt;
    located.replacement += gap;
    return located;
  }
  // The character before the edit shows how the file spells Japanese.
  const Span before{
      text::drop_last_code_point(segment.text.text().substr(0, edit.span.begin)).size(),
      edit.span.begin};
  const std::string_view sample =
      segment.text.source_of(edit.span.size() > 0 ? edit.span : before).of(file_.text());
  const bool numeric = sample.starts_with("&#");
  if (!numeric && !sample.starts_with("\\u") && !sample.starts_with("\\U")) return located;
  const bool capitals = sample.substr(2).find_first_of("ABCDEF") != kNone;
  located.replacement.clear();
  for (std::size_t at = 0; at < edit.replacement.size();) {
    const auto c = static_cast<unsigned>(text::next_code_point(edit.replacement, at));
    located.replacement += numeric ? fmt::format("&#{};", c)
                                   : fmt::format(fmt::runtime(capitals ? "{}{:04X}" : "{}{:04x}"),
                                                 sample.substr(0, 2), c);
  }
  return located;
}

Document Document::with_edits(std::vector<Edit> edits) const {
  std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return edit.span.begin; });
  // The words around an ICU message's branches are edited once for each branch.
  const auto repeated = std::ranges::unique(edits, [](const Edit& a, const Edit& b) {
    return b.span.begin < a.span.end || a.span == b.span;
  });
  edits.erase(repeated.begin(), repeated.end());
  auto bytes = file_.encode(apply_edits(file_.text(), edits));
  if (!bytes)
    throw Error(file_.name(), "it cannot be written back unchanged in " + file_.encoding() +
                                  "; save it as UTF-8");
  return {*format_, file_.name(), std::move(*bytes), file_.encoding()};
}

Document Document::edited(std::vector<Edit> edits) const {
  Document result = with_edits(std::move(edits));
  if (!std::ranges::equal(segments_, result.segments_, {}, &Segment::key, &Segment::key)) {
    throw Error(file_.name(),
                "the edits would change its structure, so it is left as it is; edit it by hand");
  }
  return result;
}

}  // namespace teinei::formats
