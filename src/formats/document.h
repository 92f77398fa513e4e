#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "teinei/rewrite.h"
#include "text/mapped_text.h"
#include "text/text_file.h"

namespace teinei::formats {

/// Where a text stands. Each part of a document has a norm of its own.
enum class Part : std::uint8_t { string, body, heading, list, table, subtitle };
inline constexpr std::array<std::string_view, 6> kPartNames{"string", "body",  "heading",
                                                            "list",   "table", "subtitle"};

/// Where an empty entry's translation goes.
struct Slot {
  Span span;
  /// What replaces `span`. It also gets the original as another file spells it, if it came from
  /// one.
  std::function<std::string(std::string_view translation, std::string_view raw_original)> spell;
  /// Further edits, which mark the entry for review.
  std::vector<Edit> review_marks;
};

/// A translation, or one plural form of one, or a paragraph.
struct Segment {
  std::string key;
  /// Without the format's escapes, mapping back to the file's text.
  text::MappedText text;
  /// The original, where the file has it.
  std::string source;
  /// As the file states it, if it does.
  std::string locale;
  Part part = Part::string;
  /// Marked teinei-ignore.
  bool ignored = false;
  /// Only if the text is empty.
  std::shared_ptr<const Slot> slot;

  /// Where it lies in the file's text.
  [[nodiscard]] Span span() const { return text.source_of({0, text.text().size()}); }
};
using Segments = std::vector<Segment>;

inline constexpr std::string_view kIgnoreMark = "teinei-ignore";
/// Stands for an XML entity that the file defines itself.
inline constexpr std::string_view kEntityMark = "{entity}";
inline constexpr std::size_t kMaxNesting = 200;

struct Format {
  std::string_view name;
  /// With their dots, parted by spaces.
  std::string_view extensions;
  /// Throws an Error with the line for a malformed file.
  Segments (*parse)(const text::TextFile& file);
  /// Whether such files hold translations only, unlike JSON, which may hold anything.
  bool for_translations = false;
  /// Whether it is a catalogue, not a document.
  bool has_entries = true;
};

std::span<const Format> all_formats();
/// By its extension, in any letter case. Null if there is none.
const Format* format_of(const std::string& path);

/// By its name or, if that is empty, by the path.
const Format* format_named(std::string_view name, const std::string& path);

class Document {
 public:
  /// A file that states its own encoding is read in that one.
  Document(const Format& format, std::string name, std::string bytes, const std::string& encoding);

  [[nodiscard]] const Format& format() const { return *format_; }
  [[nodiscard]] const text::TextFile& file() const { return file_; }
  /// None is empty.
  [[nodiscard]] const Segments& segments() const { return segments_; }

  /// An edit of a segment's text as one of the file's, escaped as the segment is. Nothing if the
  /// file has syntax of its own inside the edited words.
  [[nodiscard]] std::optional<Edit> locate(const Segment& segment, const Edit& edit) const;

  /// The file after `edits` of its text, in any order. It is parsed again.
  [[nodiscard]] Document with_edits(std::vector<Edit> edits) const;
  /// The same, but an Error is thrown unless it still has the same entries.
  [[nodiscard]] Document edited(std::vector<Edit> edits) const;

 private:
  const Format* format_;
  text::TextFile file_;
  Segments segments_;
};

}  // namespace teinei::formats
