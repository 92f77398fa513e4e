#pragma once

#include <unicode/ucnv.h>

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace teinei::text {

/// Turns a stream of bytes into UTF-8. A byte order mark wins over `encoding` and is dropped.
class Decoder {
 public:
  explicit Decoder(std::string encoding);

  /// Appends the text of `bytes` to `out`; empty `bytes` end the stream.
  /// Returns false at the first invalid byte, with the text before it appended.
  bool decode(std::string_view bytes, std::string& out);
  [[nodiscard]] const std::string& encoding() const { return encoding_; }
  /// What to tell the user when `decode` fails.
  [[nodiscard]] std::string problem() const;

 private:
  std::string encoding_;
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_source_ = pivot_.data();
  UChar* pivot_target_ = pivot_.data();
  bool started_ = false;
};

inline constexpr const char* kNulProblem =
    "holds a NUL byte, so it is no text; for UTF-16 without a byte order mark, pass --encoding "
    "UTF-16LE or UTF-16BE";

/// UTF-8 text in another encoding; nothing if that lacks one of its characters.
std::optional<std::string> encode_as(std::string_view text, const std::string& encoding);

}  // namespace teinei::text
