#include <yaml.h>

#include <memory>

#include "formats/key_path.h"
#include "formats/locales.h"
#include "formats/parsers.h"
#include "teinei/error.h"
#include "text/unicode.h"

namespace teinei::formats {
namespace {

/// It reads events, so an alias is never expanded.
class YamlReader {
 public:
  explicit YamlReader(const text::TextFile& file) : file_(file), text_(file.text()) {
    yaml_parser_initialize(&parser_);
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text_.data()),
                                 text_.size());
  }
  ~YamlReader() { yaml_parser_delete(&parser_); }
  YamlReader(const YamlReader&) = delete;
  YamlReader& operator=(const YamlReader&) = delete;

  Segments read() {
    for (yaml_event_t event;;) {
      if (yaml_parser_parse(&parser_, &event) == 0) {
        const std::size_t line = parser_.error == YAML_READER_ERROR
                                     ? file_.line_at(parser_.problem_offset)
                                     : parser_.problem_mark.line + 1;
        throw Error(file_.name(), line,
                    std::string(parser_.problem != nullptr ? parser_.problem : "bad syntax") +
                        "; mend the YAML");
      }
      const std::unique_ptr<yaml_event_t, void (*)(yaml_event_t*)> owner(&event, yaml_event_delete);
      if (event.type == YAML_STREAM_END_EVENT) return std::move(segments_);
      take(event);
    }
  }

 private:
  enum class Expects : std::uint8_t { key, value, item };

  void take(const yaml_event_t& event) {
    const bool is_key = !expects_.empty() && expects_.back() == Expects::key;
    if (event.type == YAML_MAPPING_START_EVENT || event.type == YAML_SEQUENCE_START_EVENT) {
      if (path_.depth() == kMaxNesting)
        throw Error(file_.name(), event.start_mark.line + 1, "it nests too deeply; mend the YAML");
      path_.enter();
      expects_.push_back(event.type == YAML_MAPPING_START_EVENT ? Expects::key : Expects::item);
      return;
    }
    if (event.type == YAML_MAPPING_END_EVENT || event.type == YAML_SEQUENCE_END_EVENT) {
      path_.leave();
      expects_.pop_back();
    } else if (event.type == YAML_SCALAR_EVENT && is_key) {
      path_.set_key(
          {reinterpret_cast<const char*>(event.data.scalar.value), event.data.scalar.length});
    } else if (event.type == YAML_SCALAR_EVENT) {
      add(event);
    }
    if (!expects_.empty() && expects_.back() != Expects::item) {
      expects_.back() = expects_.back() == Expects::key ? Expects::value : Expects::key;
    }
  }

  /// libyaml counts characters.
  std::size_t offset_of(const yaml_mark_t& mark) {
    for (; characters_ < mark.index && offset_ < text_.size(); ++characters_)
      text::next_code_point(text_, offset_);
    return offset_;
  }

  [[nodiscard]] Segment entry() const {
    const bool by_locale = path_.depth() > 1 && is_locale(path_.at(0));
    return {.key = path_.joined(by_locale ? 1 : 0),
            .source = source_in_key(path_.innermost()),
            .locale = std::string(by_locale ? path_.at(0) : "")};
  }

  [[nodiscard]] bool is_null(Span span) const {
    return span.of(text_) == "~" || span.of(text_) == "null";
  }

  void add_blank(Span span) {
    const bool absent = span.size() == 0 && span.begin > 0 && text_[span.begin - 1] == ':';
    if (!absent && span.of(text_) != "\"\"" && span.of(text_) != "''" && !is_null(span)) return;
    const std::size_t next = text_.find_first_not_of(" \t", span.end);
    const bool ends_line =
        next == std::string_view::npos || text_[next] == '\r' || text_[next] == '\n';
    segments_.push_back(entry());
    segments_.back().slot = quoted_slot(span, absent ? " \"" : "\"",
                                        ends_line ? "\" # " + std::string(kReviewNote) : "\"");
  }

  void add(const yaml_event_t& event) {
    const yaml_scalar_style_t style = event.data.scalar.style;
    Span span{offset_of(event.start_mark), offset_of(event.end_mark)};
    if (event.data.scalar.length == 0 || is_null(span)) return add_blank(span);
    // The event starts at the scalar's anchor or tag.
    while (text_[span.begin] == '&' || text_[span.begin] == '!') {
      span.begin = text_.find_first_not_of(" \t\r\n", text_.find_first_of(" \t\r\n", span.begin));
    }
    const bool block = style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE;
    if (block) span.begin = std::min(text_.find_first_of("\r\n", span.begin), span.end);
    if (!block && style != YAML_PLAIN_SCALAR_STYLE) span = {span.begin + 1, span.end - 1};

    Segment segment = entry();
    for (const Span line : line_spans(text_, span)) {
      const Span content = span_in(text_, text::trim(line.of(text_)));
      if (style == YAML_LITERAL_SCALAR_STYLE || content.size() == 0) {
        if (!segment.text.text().empty()) segment.text.replace({line.begin, line.begin}, "\n");
      } else {
        join_wrapped({line.begin, line.begin}, segment.text);
      }
      if (style == YAML_DOUBLE_QUOTED_SCALAR_STYLE) {
        unescape(text_, content, segment.text);
      } else {
        copy_undoubled(content, style == YAML_SINGLE_QUOTED_SCALAR_STYLE, segment.text);
      }
    }
    segments_.push_back(std::move(segment));
  }

  void copy_undoubled(Span span, bool doubles_apostrophes, text::MappedText& out) const {
    for (std::size_t at = 0;
         doubles_apostrophes && (at = span.of(text_).find("''")) != std::string_view::npos;) {
      out.copy(text_, {span.begin, span.begin + at + 1});
      span.begin += at + 2;
    }
    if (span.size() > 0) out.copy(text_, span);
  }

  const text::TextFile& file_;
  std::string_view text_;
  yaml_parser_t parser_{};
  KeyPath path_;
  std::vector<Expects> expects_;
  std::size_t characters_ = 0;
  std::size_t offset_ = 0;
  Segments segments_;
};

}  // namespace

Segments parse_yaml(const text::TextFile& file) { return YamlReader(file).read(); }

}  // namespace teinei::formats
