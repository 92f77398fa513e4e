#include "formats/xml_slots.h"

#include <fmt/core.h>

#include "formats/parsers.h"
#include "text/unicode.h"

namespace teinei::formats {
namespace {

constexpr auto kNone = std::string_view::npos;

/// Tags stay tags only where the original had them as elements.
std::string as_content(std::string_view text, std::string_view raw_original, bool android) {
  std::string content;
  const bool all_text = raw_original.find("<![CDATA[") != kNone;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t close = text[at] == '<' && !all_text ? text.find('>', at) : kNone;
    if (close != kNone && raw_original.find(text.substr(at, close + 1 - at)) != kNone) {
      content += text.substr(at, close + 1 - at);
      at = close;
    } else if (const std::size_t special = std::string_view("&<>").find(text[at]);
               special != kNone) {
      content += std::array{"&amp;", "&lt;", "&gt;"}.at(special);
    } else if (android && (text[at] == '\'' || (at == 0 && (text[at] == '@' || text[at] == '?')))) {
      content += {'\\', text[at]};
    } else {
      content += android ? escape(text.substr(at, 1)) : text.substr(at, 1);
    }
  }
  return content;
}

/// The start tag up to its closing mark, without the named attributes.
std::string opened(std::string_view start_tag,
                   std::initializer_list<std::string_view> without = {}) {
  std::string tag(start_tag.substr(0, start_tag.find_last_not_of("/> \t\r\n") + 1));
  for (const std::string_view name : without) {
    const std::size_t at = tag.find(fmt::format("{}=", name));
    if (at == kNone || tag[at - 1] > ' ') continue;
    const std::size_t quote = tag.find_first_of("\"'", at);
    tag.erase(at - 1, tag.find(tag[quote], quote + 1) + 2 - at);
  }
  return tag;
}

std::string end_tag(std::string_view start) {
  return fmt::format("</{}>", start.substr(1, start.find_first_of(" \t\r\n/>") - 1));
}

}  // namespace

std::shared_ptr<Slot> xliff_slot(std::string_view file, const XliffUnit& unit, Span start_tag,
                                 Span element) {
  const std::string_view source = unit.source.of(file);
  const bool second_version = unit.segment_tag.size() > 0;
  const std::string tag =
      start_tag.size() > 0 ? opened(start_tag.of(file), {"state"})
                           : text::replace_all(source.substr(0, source.find_first_of(" \t\r\n/>")),
                                               "source", "target");
  std::string before = tag + (second_version ? ">" : " state=\"needs-review-translation\">");
  if (start_tag.size() == 0) {
    const std::size_t indent = file.find_last_not_of(" \t\r\n", unit.source.begin - 1) + 1;
    before.insert(0, file.substr(indent, unit.source.begin - indent));
  }
  auto slot = std::make_shared<Slot>(
      Slot{element, [=](std::string_view text, std::string_view raw) {
             return before + as_content(text, raw.empty() ? source : raw, false) + end_tag(tag);
           }});
  if (second_version) {
    slot->review_marks = {
        {unit.segment_tag, opened(unit.segment_tag.of(file), {"state", "subState"}) +
                               R"( state="translated" subState="teinei:needs-review">)"}};
  }
  return slot;
}

std::shared_ptr<Slot> android_slot(std::string_view file, Span start_tag, Span element) {
  return std::make_shared<Slot>(Slot{
      element, [tag = opened(start_tag.of(file))](std::string_view text, std::string_view raw) {
        return fmt::format("{}>{}{} <!-- {} -->", tag, as_content(text, raw, true), end_tag(tag),
                           kReviewNote);
      }});
}

}  // namespace teinei::formats
