#include "formats/parsers.h"
#include "teinei/error.h"

namespace teinei::formats {
namespace {

constexpr auto kNone = std::string_view::npos;

class StringsReader {
 public:
  explicit StringsReader(const text::TextFile& file) : file_(file), text_(file.text()) {}

  Segments read() {
    Segments segments;
    while (skip_blanks()) {
      const text::MappedText key = read_string();
      if (take(';')) continue;
      require(take('='), "a key lacks its =");
      segments.push_back({std::string(key.text()), read_string(), source_in_key(key.text())});
      const std::size_t end = at_;
      const bool ended = take(';');
      if (!ended) at_ = end;
      require(ended, "an entry lacks its ;");
      if (segments.back().text.text().empty()) {
        const auto slot = quoted_slot({end - 1, end - 1});
        slot->review_marks = {{{at_, at_}, " /* " + std::string(kReviewNote) + " */"}};
        segments.back().slot = slot;
      }
    }
    return segments;
  }

 private:
  void require(bool holds, const std::string& problem) const {
    if (!holds)
      throw Error(file_.name(), file_.line_at(at_), problem + "; write \"key\" = \"text\";");
  }

  /// Returns whether anything follows.
  bool skip_blanks() {
    while ((at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size())) < text_.size()) {
      if (text_.substr(at_).starts_with("//")) {
        at_ = text_.find_first_of("\r\n", at_);
      } else if (text_.substr(at_).starts_with("/*")) {
        const std::size_t end = text_.find("*/", at_ + 2);
        require(end != kNone, "a comment is never closed");
        at_ = end + 2;
      } else {
        return true;
      }
    }
    return false;
  }

  bool take(char mark) {
    if (!skip_blanks() || text_[at_] != mark) return false;
    ++at_;
    return true;
  }

  text::MappedText read_string() {
    require(skip_blanks(), "the file ends inside an entry");
    const bool quoted = text_[at_] == '"';
    const std::size_t end =
        quoted ? end_of_quoted(text_, at_) : text_.find_first_of(" \t\r\n=;\"", at_);
    require(end != kNone && end > at_, "a string lacks a quotation mark");
    text::MappedText value;
    require(unescape(text_, quoted ? Span{at_ + 1, end - 1} : Span{at_, end}, value),
            "an escape is malformed");
    at_ = end;
    return value;
  }

  const text::TextFile& file_;
  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace

Segments parse_apple_strings(const text::TextFile& file) { return StringsReader(file).read(); }

}  // namespace teinei::formats
