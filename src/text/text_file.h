#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace teinei::text {

inline constexpr std::size_t kMaxFileBytes = std::size_t{256} << 20;

/// A whole file's bytes, unpacked if it is compressed. "-" is standard input.
std::string read_bytes(const std::string& path);

/// A whole file as UTF-8, which can be written back as it was.
class TextFile {
 public:
  /// `name` is for messages. A byte order mark wins over `encoding`.
  TextFile(std::string name, std::string bytes, const std::string& encoding);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  [[nodiscard]] const std::string& encoding() const { return encoding_; }
  /// Counted from 1.
  [[nodiscard]] std::size_t line_at(std::size_t offset) const;

  /// `edited` in this file's encoding, with its byte order mark. Nothing if the encoding lacks a
  /// character, or would spell the unedited text otherwise than the file does.
  [[nodiscard]] std::optional<std::string> encode(std::string_view edited) const;

 private:
  std::string name_;
  std::string bytes_;
  std::string text_;
  std::string encoding_;
};

/// Finds the lines and columns of offsets, fastest in rising order.
class Positions {
 public:
  explicit Positions(std::string_view text) : text_(text) {}
  /// Both count from 1, the column in code points.
  std::pair<std::size_t, std::size_t> at(std::size_t offset);

 private:
  std::string_view text_;
  std::size_t offset_ = 0;
  std::size_t line_ = 1;
  std::size_t column_ = 1;
};

}  // namespace teinei::text
