#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace teinei::text {

/// The code point at `offset`, which moves past it. An invalid byte reads as U+FFFD.
char32_t next_code_point_slow(std::string_view text, std::size_t& offset);

inline char32_t next_code_point(std::string_view text, std::size_t& offset) {
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[offset + i]); };
  const char32_t lead = byte(0);
  if (lead < 0x80) {
    ++offset;
    return lead;
  }
  // Kana and kanji, which hot loops meet nearly always.
  if (lead >= 0xE1 && lead <= 0xEC && offset + 2 < text.size()) {
    const char32_t point = (lead & 0x0FU) << 12U | (byte(1) & 0x3FU) << 6U | (byte(2) & 0x3FU);
    offset += 3;
    return point;
  }
  return next_code_point_slow(text, offset);
}

/// 0 for empty text.
char32_t first_code_point(std::string_view text);
char32_t last_code_point(std::string_view text);
std::string_view drop_last_code_point(std::string_view text);
std::size_t count_code_points(std::string_view text);
bool is_utf8(std::string_view text);
/// Throws an Error unless `text` is valid UTF-8.
void require_utf8(std::string_view text);

constexpr bool is_hiragana(char32_t c) { return c >= 0x3041 && c <= 0x3096; }
constexpr bool is_katakana(char32_t c) {
  return (c >= 0x30A1 && c <= 0x30FA) || (c >= 0xFF66 && c <= 0xFF9F);
}
constexpr bool is_kanji(char32_t c) {
  return (c >= 0x3400 && c <= 0x9FFF) || c == U'々' || (c >= 0xF900 && c <= 0xFAFF) ||
         (c >= 0x20000 && c <= 0x3FFFF);
}
constexpr bool is_japanese(char32_t c) { return is_hiragana(c) || is_kanji(c) || is_katakana(c); }
bool is_space(char32_t c);
bool is_letter_or_digit(char32_t c);

template <class Predicate>
bool any_code_point(std::string_view text, Predicate predicate) {
  for (std::size_t at = 0; at < text.size();) {
    if (predicate(next_code_point(text, at))) return true;
  }
  return false;
}

/// Without Unicode white space at either end.
std::string_view trim(std::string_view text);
/// Fields between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);
/// Runs of text between Unicode white space.
std::vector<std::string_view> split_words(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::string ascii_lower(std::string_view text);

}  // namespace teinei::text
