#include <expat.h>

#include <memory>

#include "formats/parsers.h"
#include "formats/xml_slots.h"
#include "teinei/error.h"

namespace teinei::formats {
namespace {

std::string attribute(const char** attributes, std::string_view name,
                      const std::string& otherwise = "") {
  for (; *attributes != nullptr; attributes += 2) {
    if (name == *attributes) return attributes[1];
  }
  return otherwise;
}

/// Entities are never expanded in text, and Expat opens no other file.
class XmlReader {
 public:
  explicit XmlReader(const text::TextFile& file) : file_(file) {
    XML_Parser parser = parser_.get();
    XML_SetUserData(parser, this);
    XML_SetElementHandler(
        parser,
        [](void* self, const char* name, const char** attributes) {
          of(self).open(name, attributes);
        },
        [](void* self, const char* name) { of(self).close(name); });
    XML_SetCharacterDataHandler(parser, [](void* self, const char* text, int size) {
      of(self).read_text({text, static_cast<std::size_t>(size)});
    });
    XML_SetDefaultHandler(parser, [](void* self, const char* text, int /*size*/) {
      if (*text == '&' && of(self).capture_depth_ > 0)
        of(self).captured_.replace(of(self).event(), kEntityMark);
    });
  }

  Segments read() {
    const std::string_view text = file_.text();
    if (XML_Parse(parser_.get(), text.data(), static_cast<int>(text.size()), 1) == XML_STATUS_OK)
      return std::move(segments_);
    if (dialect_ == Dialect::other) return {};
    const XML_Error code = XML_GetErrorCode(parser_.get());
    throw Error(file_.name(), XML_GetCurrentLineNumber(parser_.get()),
                std::string(code == XML_ERROR_ABORTED ? "the elements nest too deeply"
                                                      : XML_ErrorString(code)) +
                    "; mend the XML");
  }

 private:
  enum class Dialect : std::uint8_t { unknown, xliff, android, other };

  static XmlReader& of(void* self) { return *static_cast<XmlReader*>(self); }
  static std::string_view local(std::string_view name) { return name.substr(name.find(':') + 1); }

  [[nodiscard]] Span event() const {
    const auto begin = static_cast<std::size_t>(XML_GetCurrentByteIndex(parser_.get()));
    return {begin, begin + XML_GetCurrentByteCount(parser_.get())};
  }

  void open(std::string_view name, const char** attributes) {
    name = local(name);
    if (++depth_ == 1)
      dialect_ = name == "xliff"       ? Dialect::xliff
                 : name == "resources" ? Dialect::android
                                       : Dialect::other;
    if (dialect_ == Dialect::other || depth_ > kMaxNesting) {
      XML_StopParser(parser_.get(), 0);
    } else if (capture_depth_ > 0) {
      captured_.copy(file_.text(), event());
    } else if (dialect_ == Dialect::xliff ? open_xliff(name, attributes)
                                          : open_android(name, attributes)) {
      capture_depth_ = depth_;
      captured_.clear();
      opener_ = event();
    }
  }

  /// Each returns whether the element holds text to capture.
  bool open_xliff(std::string_view name, const char** attributes) {
    locale_ = attribute(attributes, "target-language", attribute(attributes, "trgLang", locale_));
    if (name == "trans-unit" || name == "unit") {
      key_ = attribute(attributes, "resname", attribute(attributes, "id"));
      translatable_ = attribute(attributes, "translate") != "no";
      unit_start_ = segments_.size();
      unit_depth_ = depth_;
      ignored_ = false;
    }
    if (name == "segment") unit_depth_ = depth_;
    if (name == "segment" || name == "trans-unit") {
      unit_ = {.segment_tag = name == "segment" ? event() : Span{}};
      has_target_ = false;
    }
    // Deeper ones are suggestions from a translation memory.
    return name == "note" || ((name == "source" || name == "target") && depth_ == unit_depth_ + 1);
  }

  bool open_android(std::string_view name, const char** attributes) {
    if (depth_ == 2) {
      key_ = attribute(attributes, "name");
      translatable_ = attribute(attributes, "translatable") != "false" &&
                      (name == "string" || name == "plurals" || name == "string-array");
    }
    return depth_ == 2 ? name == "string" : name == "item" && depth_ == 3;
  }

  void read_text(std::string_view text) {
    if (capture_depth_ == 0) return;
    const Span span = event();
    if (span.of(file_.text()) != text) {
      captured_.replace(span, text);
    } else if (dialect_ == Dialect::xliff || !unescape(file_.text(), span, captured_)) {
      captured_.copy(file_.text(), span);
    }
  }

  void add(Span element) {
    has_target_ = true;
    if (!translatable_) return;
    segments_.push_back({key_, captured_, source_, locale_});
    if (!captured_.text().empty()) return;
    segments_.back().slot = dialect_ == Dialect::xliff
                                ? xliff_slot(file_.text(), unit_, opener_, element)
                                : android_slot(file_.text(), opener_, element);
  }

  void close(std::string_view name) {
    name = local(name);
    if (capture_depth_ > 0 && depth_ > capture_depth_) {
      captured_.copy(file_.text(), event());
    } else if (capture_depth_ > 0) {
      capture_depth_ = 0;
      const Span element{opener_.begin, std::max(opener_.end, event().end)};
      if (name == "source") {
        source_ = captured_.text();
        unit_.source = element;
      } else if (name == "note") {
        ignored_ = ignored_ || captured_.text().find(kIgnoreMark) != std::string_view::npos;
      } else {
        add(element);
      }
    } else if (!has_target_ && unit_.source.size() > 0 &&
               (name == "segment" || name == "trans-unit")) {
      captured_.clear();
      opener_ = {};
      add({unit_.source.end, unit_.source.end});
    }
    if (name == "trans-unit" || name == "unit") {
      for (std::size_t i = unit_start_; i < segments_.size(); ++i) segments_[i].ignored = ignored_;
    }
    --depth_;
  }

  const text::TextFile& file_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate("UTF-8"),
                                                                  XML_ParserFree};
  Dialect dialect_ = Dialect::unknown;
  std::size_t depth_ = 0;
  std::size_t unit_depth_ = 0;
  std::size_t capture_depth_ = 0;
  text::MappedText captured_;
  /// The start tag of the element being captured.
  Span opener_;
  XliffUnit unit_;
  bool has_target_ = false;
  std::string locale_;
  std::string key_;
  std::string source_;
  bool translatable_ = false;
  bool ignored_ = false;
  std::size_t unit_start_ = 0;
  Segments segments_;
};

}  // namespace

Segments parse_xml(const text::TextFile& file) { return XmlReader(file).read(); }

}  // namespace teinei::formats
