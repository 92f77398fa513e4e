#include <nlohmann/json.hpp>

#include "formats/key_path.h"
#include "formats/locales.h"
#include "formats/parsers.h"
#include "formats/xcode_gaps.h"
#include "teinei/error.h"

namespace teinei::formats {
namespace {

/// Tells how far the parser has read, which its events do not.
struct TrackedIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  reference operator*() const { return *at; }
  TrackedIterator& operator++() {
    *reached = ++at;
    return *this;
  }
  bool operator!=(const TrackedIterator& other) const { return at != other.at; }

  const char* at;
  const char** reached;
};

class JsonReader : public nlohmann::json_sax<nlohmann::json> {
 public:
  explicit JsonReader(const text::TextFile& file)
      : file_(file), text_(file.text()), reached_(text_.data()) {}

  Segments read() {
    nlohmann::json::sax_parse(TrackedIterator{text_.data(), &reached_},
                              TrackedIterator{text_.data() + text_.size(), &reached_}, this,
                              nlohmann::json::input_format_t::json, true, true);
    gaps_.add_to(segments_, text_);
    for (Segment& segment : segments_) {
      if (segment.locale.empty()) segment.locale = locale_;
      // Xcode's keys are the English text, even where they are one word.
      if (segment.slot && !segment.slot->review_marks.empty()) segment.source = segment.key;
      if (const auto english = english_.find(segment.key); english != english_.end())
        segment.source = english->second;
    }
    return std::move(segments_);
  }

  bool string(std::string& value) override {
    const std::string_view top = path_.at(0);
    const std::string_view last = path_.innermost();
    if (path_.depth() == 1 &&
        (top == "@@locale" || ((top == "locale" || top == "language") && is_locale(value)))) {
      locale_ = value;
    } else if (top == "strings" && path_.at(2) == "localizations") {
      if (last == "state") state_ = last_string();
      if (last == "value") add(std::string(path_.at(1)), path_.at(3), path_.at(1));
    } else if (!top.starts_with('@') && !is_note(last) &&
               !(top == "strings" && path_.at(2) == "comment")) {
      const bool by_locale = path_.depth() > 1 && is_known_locale(top);
      add(path_.joined(by_locale || top == "translations" ? 1 : 0), by_locale ? top : "", last);
    }
    return true;
  }

  bool key(std::string& key) override {
    // A baseline quotes the strings that it accepts.
    if (key == "teinei_baseline_version") return false;
    // Chrome's catalogues describe each "message" for its translators.
    if (key == "message" || key == "defaultMessage") described_depth_ = path_.depth();
    path_.set_key(std::move(key));
    return true;
  }
  bool start_object(std::size_t size) override {
    gaps_.enter(path_, reached_ - text_.data());
    return start_array(size);
  }

  bool start_array(std::size_t /*size*/) override {
    path_.enter();
    if (path_.depth() > kMaxNesting) fail("it nests too deeply");
    return true;
  }
  bool end_object() override {
    if (described_depth_ == path_.depth()) described_depth_ = 0;
    path_.leave();
    state_.reset();
    return true;
  }
  bool end_array() override { return end_object(); }
  bool null() override { return true; }
  bool boolean(bool value) override {
    if (!value) gaps_.leave_untranslated(path_);
    return true;
  }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const std::string& /*text*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    const std::string cause = error.what();
    const std::size_t begin = cause.find(": ") + 2;
    fail(cause.substr(begin, cause.find("; last read") - begin));
  }

 private:
  [[nodiscard]] bool is_note(std::string_view key) const {
    return key == "description" && described_depth_ == path_.depth();
  }

  [[noreturn]] void fail(const std::string& problem) const {
    const auto offset = static_cast<std::size_t>(reached_ - text_.data());
    throw Error(file_.name(), file_.line_at(offset > 0 ? offset - 1 : 0),
                problem + "; mend the JSON");
  }

  /// The inside of the string that the parser has just read. A mark in it has a backslash before
  /// it.
  [[nodiscard]] Span last_string() const {
    const auto close = static_cast<std::size_t>(reached_ - text_.data()) - 1;
    std::size_t open = text_.rfind('"', close - 1);
    while (open > 0 && text_[open - 1] == '\\') open = text_.rfind('"', open - 1);
    return {open + 1, close};
  }

  void add(std::string key, std::string_view locale, std::string_view own_key) {
    const Span span = last_string();
    segments_.push_back(
        {.key = std::move(key), .source = source_in_key(own_key), .locale = std::string(locale)});
    unescape(text_, span, segments_.back().text);
    if (span.size() == 0) {
      const auto slot = quoted_slot(span);
      if (state_) slot->review_marks = {{*state_, "needs_review"}};
      segments_.back().slot = slot;
    }
    if (locale == "en") english_[segments_.back().key] = segments_.back().text.text();
  }

  const text::TextFile& file_;
  std::string_view text_;
  const char* reached_;
  KeyPath path_;
  XcodeGaps gaps_;
  std::size_t described_depth_ = 0;
  /// In a string catalogue, that of the unit being read.
  std::optional<Span> state_;
  std::string locale_;
  std::map<std::string, std::string> english_;
  Segments segments_;
};

}  // namespace

Segments parse_json(const text::TextFile& file) { return JsonReader(file).read(); }

}  // namespace teinei::formats
