#include <algorithm>

#include "text/unicode.h"
#include "translate/layout.h"

namespace teinei::translate {
namespace {

/// The bundled model was trained to copy the first four.
constexpr std::array kLetters{"X", "Y", "Z", "Q", "W", "V", "K", "J", "H", "G"};
/// No hour, day or round number, which a model would reword.
constexpr std::array kNumbers{"47", "58", "36", "79"};

/// A letter or digit, which Japanese output may spell in full width; else 0.
char alphanumeric(char32_t c) {
  if (c >= U'０' && c <= U'ｚ') c -= U'０' - '0';
  return c < 0x80 && std::isalnum(static_cast<int>(c)) != 0 ? static_cast<char>(c) : '\0';
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }

struct Place {
  Span span;
  const StandIn* stand_in;
};

/// The stand-ins in the words that consist of nothing else.
std::vector<Place> places_in(std::string_view text, const Sentence& sentence) {
  std::vector<Place> places;
  if (sentence.stand_ins.empty()) return places;
  std::size_t word_start = 0;
  bool other_letters = false;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t begin = at;
    const char32_t c = text::next_code_point(text, at);
    std::string symbol(1, alphanumeric(c));
    for (std::size_t next = at; is_digit(symbol[0]) && next < text.size(); at = next) {
      const char digit = alphanumeric(text::next_code_point(text, next));
      if (!is_digit(digit)) break;
      symbol += digit;
    }
    if (is_digit(symbol[0])) other_letters = false;
    const auto found = std::ranges::find(sentence.stand_ins, symbol, &StandIn::symbol);
    if (found != sentence.stand_ins.end()) {
      places.push_back({{begin, at}, &*found});
      if (is_digit(symbol[0])) word_start = places.size();
    } else {
      other_letters = (symbol[0] != 0 && !is_digit(symbol[0])) || (c >= U'À' && c <= U'ž');
      if (!other_letters) word_start = places.size();
    }
    if (other_letters) places.resize(word_start);
  }
  return places;
}

/// %s and {} take their values by their order.
bool is_positional(const StandIn& stand_in) {
  return std::ranges::any_of(stand_in.parts, [](const Part& part) {
    const std::string_view literal = part.literal;
    const bool printf_style = literal.size() > 1 && literal.starts_with('%') &&
                              literal.find_first_of("$({") == std::string_view::npos &&
                              std::isdigit(static_cast<unsigned char>(literal.back())) == 0 &&
                              !literal.ends_with('%');
    return printf_style || literal.starts_with("{}");
  });
}

}  // namespace

std::string free_symbol(const Sentence& sentence, bool count) {
  for (const char* symbol : count ? std::span<const char* const>(kNumbers) : kLetters) {
    const bool taken = std::ranges::count(sentence.stand_ins, symbol, &StandIn::symbol) > 0;
    if (!taken && places_in(sentence.source, {.stand_ins = {{symbol}}}).empty()) return symbol;
  }
  return count ? free_symbol(sentence) : "";
}

bool keeps_stand_ins(const Sentence& sentence, std::string_view translation) {
  const std::vector<Place> places = places_in(translation, sentence);
  const StandIn* last_positional = nullptr;
  for (const Place& place : places) {
    if (std::ranges::count(places, place.stand_in, &Place::stand_in) > 1) return false;
    if (!is_positional(*place.stand_in)) continue;
    if (last_positional != nullptr && last_positional > place.stand_in) return false;
    last_positional = place.stand_in;
  }
  return places.size() == sentence.stand_ins.size();
}

void Layout::append(const Parts& parts, std::string& out) const {
  for (const Part& part : parts) {
    out += part.literal;
    if (part.sentence < 0) continue;
    const Sentence& sentence = sentences[part.sentence];
    std::string_view text = sentence.translation;
    if (sentence.open_ended && (text.ends_with('.') || text.ends_with("。")))
      text = text::drop_last_code_point(text);
    std::size_t at = 0;
    for (const Place& place : places_in(text, sentence)) {
      out += text.substr(at, place.span.begin - at);
      append(place.stand_in->parts, out);
      at = place.span.end;
      // つ counts only up to nine.
      if (is_digit(place.stand_in->symbol[0]) && text.substr(at).starts_with("つ")) {
        out += "個";
        at += std::string_view("つ").size();
      }
    }
    out += text.substr(at);
  }
}

std::string Layout::assemble() const {
  std::string out;
  append(parts_, out);
  return out;
}

}  // namespace teinei::translate
