#include <algorithm>
#include <utility>

#include "formats/parsers.h"
#include "teinei/error.h"
#include "text/unicode.h"

namespace teinei::formats {
namespace {

class PoReader {
 public:
  explicit PoReader(const text::TextFile& file) : file_(file), text_(file.text()) {}

  Segments read() {
    for (const Span span : line_spans(text_, {0, text_.size()})) {
      std::string_view line = text::trim(span.of(text_));
      if (line.empty()) continue;
      at_ = span.begin;
      if (line.starts_with('#')) {
        read_comment(line);
        continue;
      }
      if (!line.starts_with('"')) {
        const std::size_t quote = std::min(line.find('"'), line.size());
        start_field(text::trim(line.substr(0, quote)));
        line.remove_prefix(quote);
      }
      do line = read_string(line);
      while (!line.empty() && !line.starts_with('#'));
    }
    require(stage_ == Stage::none || stage_ == Stage::translation, "the last entry has no msgstr");
    finish_entry();
    return std::move(segments_);
  }

 private:
  enum class Stage : std::uint8_t { none, context, id, plural, translation };
  struct Entry {
    text::MappedText context;
    text::MappedText id;
    text::MappedText plural;
    std::vector<text::MappedText> translations;
    /// Of each translation, the inside of its first string.
    std::vector<std::size_t> starts;
    bool fuzzy = false;
    /// What would make it fuzzy.
    std::optional<Edit> flag;
  };

  void require(bool holds, const std::string& problem) const {
    if (!holds)
      throw Error(file_.name(), file_.line_at(at_),
                  problem + "; `msgfmt --check` explains the syntax");
  }

  void read_comment(std::string_view line) {
    if (stage_ == Stage::translation) finish_entry();
    if (line.starts_with("#,") && line.find("fuzzy") != std::string_view::npos) entry_.fuzzy = true;
    const std::size_t after_mark = span_in(text_, line).begin + 2;
    if (line.starts_with("#,")) entry_.flag = {{after_mark, after_mark}, " fuzzy,"};
    if (line.starts_with("#|") && !entry_.flag) entry_.flag = line_above(text_, at_, "#, fuzzy");
    // The flags before an obsolete entry are its own.
    if (line.starts_with("#~") && stage_ == Stage::none) entry_ = {};
  }

  void start_field(std::string_view keyword) {
    if (keyword == "msgstr" || (keyword.starts_with("msgstr[") && keyword.ends_with(']'))) {
      require(keyword == "msgstr" ? stage_ == Stage::id : stage_ >= Stage::plural,
              "this msgstr does not fit the lines before it");
      stage_ = Stage::translation;
      field_ = &entry_.translations.emplace_back();
      return;
    }
    if (stage_ == Stage::translation) finish_entry();
    const Stage next = keyword == "msgctxt" ? Stage::context
                       : keyword == "msgid" ? Stage::id
                                            : Stage::plural;
    require(next != Stage::plural || keyword == "msgid_plural",
            "the line is no keyword, string or comment");
    require(next > stage_ && (next != Stage::plural || stage_ == Stage::id),
            "the entry before this line has no msgstr");
    if (!entry_.flag) entry_.flag = line_above(text_, at_, "#, fuzzy");
    stage_ = next;
    field_ = next == Stage::context ? &entry_.context
             : next == Stage::id    ? &entry_.id
                                    : &entry_.plural;
  }

  /// Returns the rest of the line.
  std::string_view read_string(std::string_view line) {
    const std::size_t end = line.starts_with('"') ? end_of_quoted(line, 0) : std::string_view::npos;
    require(end != std::string_view::npos, "a string lacks a quotation mark");
    require(field_ != nullptr, "the string follows no keyword");
    require(unescape(text_, span_in(text_, line.substr(1, end - 2)), *field_),
            "an escape is malformed");
    entry_.starts.resize(entry_.translations.size(), span_in(text_, line).begin + 1);
    return text::trim(line.substr(end));
  }

  void finish_entry() {
    const Entry entry = std::exchange(entry_, {});
    stage_ = Stage::none;
    field_ = nullptr;
    const std::string id(entry.id.text());
    const std::string key =
        entry.context.text().empty() ? id : std::string(entry.context.text()) + "|" + id;
    for (std::size_t form = 0; form < entry.translations.size(); ++form) {
      const text::MappedText& translation = entry.translations[form];
      if (key.empty()) {
        for (const std::string_view field : text::split(translation.text(), '\n')) {
          if (field.starts_with("Language:"))
            locale_ = text::trim(field.substr(field.find(':') + 1));
        }
      } else if (translation.text().empty()) {
        const auto slot = quoted_slot({entry.starts[form], entry.starts[form]});
        if (!entry.fuzzy && entry.flag) slot->review_marks = {*entry.flag};
        const bool singular =
            entry.plural.text().empty() || (form == 0 && entry.translations.size() > 1);
        segments_.push_back({.key = key,
                             .source = singular ? id : std::string(entry.plural.text()),
                             .locale = locale_,
                             .slot = slot});
      } else if (!entry.fuzzy) {
        segments_.push_back({key, translation, id, locale_});
      }
    }
  }

  const text::TextFile& file_;
  std::string_view text_;
  std::size_t at_ = 0;
  Stage stage_ = Stage::none;
  Entry entry_;
  text::MappedText* field_ = nullptr;
  std::string locale_;
  Segments segments_;
};

}  // namespace

Segments parse_po(const text::TextFile& file) { return PoReader(file).read(); }

}  // namespace teinei::formats
