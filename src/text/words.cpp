#include "text/words.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <array>

#include "text/unicode.h"

namespace teinei::text {
namespace {

constexpr bool is_ascii_upper(char32_t c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_ascii_lower(char32_t c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_ignorable(char32_t c) {
  return (c >= 0x200B && c <= 0x200F) || c == 0xAD || c == 0x640 || c == 0xFEFF;
}

bool is_word_character(char32_t c) {
  if (c < 0x80) return is_ascii_lower(c | 32U);
  return (U_GET_GC_MASK(static_cast<UChar32>(c)) & (U_GC_L_MASK | U_GC_MN_MASK | U_GC_MC_MASK)) !=
             0 &&
         c != 0xFE0F;
}

bool is_digit(char32_t c) {
  return c < 0x80 ? c >= '0' && c <= '9' : u_isdigit(static_cast<UChar32>(c)) != 0;
}

/// Whether NFC could change a word that holds `c` after `before`.
constexpr bool may_compose(char32_t before, char32_t c) {
  return (c >= 0x300 && c <= 0x36F) || (c >= 0x653 && c <= 0x655) || (c >= 0x958 && c <= 0x95F) ||
         (c >= 0x9DC && c <= 0x9DF) || (c >= 0x1100 && c <= 0x11FF) ||
         (before == 0x9C7 && (c == 0x9BE || c == 0x9D7));
}

void append_utf8(std::string& out, char32_t c) {
  std::array<char, U8_MAX_LENGTH> bytes{};
  std::size_t size = 0;
  U8_APPEND_UNSAFE(bytes, size, c);
  out.append(bytes.data(), size);
}

std::string to_nfc(std::string_view word) {
  UErrorCode status = U_ZERO_ERROR;
  std::string composed;
  icu::StringByteSink<std::string> sink(&composed);
  icu::Normalizer2::getNFCInstance(status)->normalizeUTF8(0, word, sink, nullptr, status);
  return composed;
}

}  // namespace

void WordReader::read_letters(Word& word) {
  std::size_t capitals = 0;
  std::size_t letters = 0;
  bool compose = false;
  char32_t before = 0;
  for (std::size_t next = at_; next < text_.size(); at_ = next) {
    const char32_t c = next_code_point(text_, next);
    if (is_ascii_lower(c) || is_ascii_upper(c)) {
      folded_ += static_cast<char>(c | 32U);
      capitals += is_ascii_upper(c) ? 1 : 0;
    } else if (c == '\'' || c == U'’') {
      if (!is_word_character(first_code_point(text_.substr(next)))) break;
      folded_ += '\'';
      at_ = next;
      break;
    } else if (is_ignorable(c)) {
      continue;
    } else if (is_word_character(c)) {
      const auto lower = c < 0x590 ? static_cast<char32_t>(u_tolower(static_cast<UChar32>(c))) : c;
      append_utf8(folded_, lower);
      capitals += lower != c ? 1 : 0;
      compose = compose || may_compose(before, c);
    } else {
      break;
    }
    if (++letters == 1) word.capitalised = capitals == 1;
    before = c;
  }
  word.shouted = capitals > 1 && capitals == letters;
  if (compose) folded_ = to_nfc(folded_);
}

bool WordReader::next(Word& word) {
  std::size_t next = at_;
  char32_t c = ' ';
  while (c == ' ' || is_ignorable(c) || (c != '\n' && (c < ' ' || (c >= 0x80 && is_space(c))))) {
    at_ = next;
    if (at_ >= text_.size()) return false;
    c = next_code_point(text_, next);
  }
  word = {.span = {at_, at_}, .first = c};
  folded_.clear();
  if (is_word_character(c)) {
    read_letters(word);
  } else {
    word.kind = is_digit(c) ? Word::Kind::number : Word::Kind::mark;
    at_ = next;
    while (word.kind == Word::Kind::number && next < text_.size() &&
           is_digit(next_code_point(text_, next)))
      at_ = next;
  }
  word.span.end = at_;
  word.folded = word.kind == Word::Kind::letters ? folded_ : word.span.of(text_);
  return true;
}

std::string fold_word(std::string_view word) {
  const bool plain = !any_code_point(word, [](char32_t c) { return c >= 0x300; });
  return plain ? std::string(word) : to_nfc(word);
}

}  // namespace teinei::text
