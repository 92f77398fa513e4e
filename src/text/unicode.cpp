#include "text/unicode.h"

#include <unicode/uchar.h>
#include <unicode/ustring.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>

#include "teinei/error.h"

namespace teinei::text {

char32_t next_code_point_slow(std::string_view text, std::size_t& offset) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  UChar32 point = 0;
  U8_NEXT_OR_FFFD(bytes, offset, text.size(), point);
  return point;
}

char32_t first_code_point(std::string_view text) {
  std::size_t offset = 0;
  return text.empty() ? 0 : next_code_point(text, offset);
}

std::string_view drop_last_code_point(std::string_view text) {
  while (!text.empty()) {
    const bool trail = U8_IS_TRAIL(text.back());
    text.remove_suffix(1);
    if (!trail) break;
  }
  return text;
}

char32_t last_code_point(std::string_view text) {
  return first_code_point(text.substr(drop_last_code_point(text).size()));
}

std::size_t count_code_points(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return !U8_IS_TRAIL(byte); });
}

bool is_utf8(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  if (!text.empty()) {
    u_strFromUTF8(nullptr, 0, nullptr, text.data(), static_cast<int32_t>(text.size()), &status);
  }
  return status != U_INVALID_CHAR_FOUND;
}

void require_utf8(std::string_view text) {
  if (!is_utf8(text)) throw Error("the text is not valid UTF-8; decode it first");
}

bool is_space(char32_t c) { return u_isspace(static_cast<UChar32>(c)) != 0; }

bool is_letter_or_digit(char32_t c) { return u_isalnum(static_cast<UChar32>(c)) != 0; }

std::string_view trim(std::string_view text) {
  for (std::size_t next = 0; !text.empty() && is_space(next_code_point(text, next)); next = 0) {
    text.remove_prefix(next);
  }
  while (!text.empty() && is_space(last_code_point(text))) text = drop_last_code_point(text);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find(separator, begin), text.size());
    fields.push_back(text.substr(begin, end - begin));
    begin = end + 1;
  }
  return fields;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  std::size_t begin = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t here = at;
    if (!is_space(next_code_point(text, at))) continue;
    if (here > begin) words.push_back(text.substr(begin, here - begin));
    begin = at;
  }
  if (begin < text.size()) words.push_back(text.substr(begin));
  return words;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos;) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

}  // namespace teinei::text
