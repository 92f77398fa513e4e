#include <md4c.h>

#include "formats/parsers.h"
#include "teinei/error.h"

namespace teinei::formats {
namespace {

/// Where the text after a front matter block starts.
std::size_t after_front_matter(std::string_view text) {
  if (!text.starts_with("---") && !text.starts_with("+++")) return 0;
  const auto lines = line_spans(text, {0, text.size()});
  for (std::size_t i = 1; i < lines.size() && lines[0].size() == 3; ++i) {
    if (lines[i].of(text) == lines[0].of(text)) return lines[i].end;
  }
  return 0;
}

/// Code, block quotations, images and HTML blocks are no one's prose here, and give no segments.
class MarkdownReader {
 public:
  explicit MarkdownReader(std::string_view text) : text_(text) {}

  bool read() {
    MD_PARSER parser{};
    parser.flags = MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_TASKLISTS;
    parser.enter_block = [](MD_BLOCKTYPE type, void* /*detail*/, void* self) {
      return of(self).cross_block(type, 1);
    };
    parser.leave_block = [](MD_BLOCKTYPE type, void* /*detail*/, void* self) {
      return of(self).cross_block(type, -1);
    };
    parser.enter_span = [](MD_SPANTYPE type, void* /*detail*/, void* self) {
      return of(self).cross_span(type, 1);
    };
    parser.leave_span = [](MD_SPANTYPE type, void* /*detail*/, void* self) {
      return of(self).cross_span(type, -1);
    };
    parser.text = [](MD_TEXTTYPE type, const char* text, MD_SIZE size, void* self) {
      return of(self).take(type, {text, size});
    };
    const std::string_view body = text_.substr(after_front_matter(text_));
    return md_parse(body.data(), static_cast<MD_SIZE>(body.size()), &parser, this) == 0;
  }

  Segments segments;

 private:
  static MarkdownReader& of(void* self) { return *static_cast<MarkdownReader*>(self); }

  [[nodiscard]] bool is_skipping() const {
    return skipped_ > 0 || quotes_ > (is_alert_.value_or(false) ? 1 : 0);
  }

  void finish_segment() {
    const Part part = headings_ > 0 ? Part::heading
                      : tables_ > 0 ? Part::table
                      : lists_ > 0  ? Part::list
                                    : Part::body;
    if (!current_.text().empty()) segments.push_back({.text = std::move(current_), .part = part});
    current_.clear();
    in_directive_ = false;
  }

  int cross_block(MD_BLOCKTYPE type, int step) {
    finish_segment();
    if (type == MD_BLOCK_H) headings_ += step;
    if (type == MD_BLOCK_TABLE) tables_ += step;
    if (type == MD_BLOCK_LI) lists_ += step;
    if (type == MD_BLOCK_CODE || type == MD_BLOCK_HTML) skipped_ += step;
    if (type == MD_BLOCK_QUOTE) {
      quotes_ += step;
      if (quotes_ == 0) is_alert_.reset();
    }
    return 0;
  }

  int cross_span(MD_SPANTYPE type, int step) {
    if (type == MD_SPAN_CODE && !is_skipping() && !in_directive_)
      current_.replace({reached_, reached_}, "`");
    if (type == MD_SPAN_IMG || type == MD_SPAN_DEL) skipped_ += step;
    return 0;
  }

  int take(MD_TEXTTYPE type, std::string_view text) {
    // GitHub's alerts are the writer's own words: > [!NOTE]
    if (quotes_ > 0 && !is_alert_) is_alert_ = in_directive_ = text.starts_with("[!");
    if (is_skipping()) return 0;
    const bool line_break = type == MD_TEXT_SOFTBR || type == MD_TEXT_BR;
    // Many site generators open and close a box with a line of colons.
    if (type == MD_TEXT_NORMAL && text.starts_with(":::")) {
      finish_segment();
      in_directive_ = true;
    }
    if (in_directive_) {
      in_directive_ = !line_break;
    } else if (type == MD_TEXT_SOFTBR) {
      join_wrapped({reached_, reached_}, current_);
    } else if (std::less()(text.data(), text_.data()) ||
               !std::less()(text.data(), text_.data() + text_.size())) {
      // md4c's own text for a break.
      current_.replace({reached_, reached_}, text);
    } else {
      const Span span = span_in(text_, text);
      if (current_.text() == "`") {
        current_.clear();
        current_.replace({span.begin, span.begin}, "`");
      }
      current_.copy(text_, span);
      reached_ = span.end;
    }
    return 0;
  }

  std::string_view text_;
  text::MappedText current_;
  std::size_t reached_ = 0;
  int headings_ = 0;
  int tables_ = 0;
  int lists_ = 0;
  int skipped_ = 0;
  int quotes_ = 0;
  /// Of the outermost block quotation, once its first text is known.
  std::optional<bool> is_alert_;
  bool in_directive_ = false;
};

}  // namespace

Segments parse_markdown(const text::TextFile& file) {
  MarkdownReader reader(file.text());
  if (!reader.read()) throw Error(file.name(), "there is too little memory to parse it; split it");
  return std::move(reader.segments);
}

}  // namespace teinei::formats
