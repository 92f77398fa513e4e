#include <algorithm>

#include "text/unicode.h"
#include "translate/layout.h"

namespace teinei::translate {
namespace {

/// The bundled model was trained to copy the first four.
constexpr std::string_view kLetters = "XYZQWVKJHG";

/// Japanese output may spell a letter in full width.
char latin_letter(char32_t c) {
  if (c >= U'Ａ' && c <= U'ｚ') c -= U'Ａ' - 'A';
  return c < 0x80 && std::isalpha(static_cast<int>(c)) != 0 ? static_cast<char>(c) : '\0';
}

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
    const auto found = std::ranges::find(sentence.stand_ins, latin_letter(c), &StandIn::letter);
    if (found != sentence.stand_ins.end()) {
      places.push_back({{begin, at}, &*found});
    } else {
      other_letters = latin_letter(c) != 0 || (c >= U'À' && c <= U'ž');
      if (!other_letters) word_start = places.size();
    }
    if (other_letters) places.resize(word_start);
  }
  return places;
}

/// %s and {} take their values by their order.
bool is_positional(const StandIn& stand_in) {
  const std::string_view literal = stand_in.parts.front().literal;
  const bool printf_style = literal.size() > 1 && literal.starts_with('%') &&
                            literal.find_first_of("$({") == std::string_view::npos &&
                            std::isdigit(static_cast<unsigned char>(literal.back())) == 0 &&
                            !literal.ends_with('%');
  return printf_style || literal.starts_with("{}");
}

}  // namespace

char free_letter(const Sentence& sentence) {
  for (const char letter : kLetters) {
    const bool taken = std::ranges::count(sentence.stand_ins, letter, &StandIn::letter) > 0;
    if (!taken && places_in(sentence.source, {.stand_ins = {{letter}}}).empty()) return letter;
  }
  return 0;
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
    if (sentence.fragment && (text.ends_with('.') || text.ends_with("。")))
      text = text::drop_last_code_point(text);
    std::size_t at = 0;
    for (const Place& place : places_in(text, sentence)) {
      out += text.substr(at, place.span.begin - at);
      append(place.stand_in->parts, out);
      at = place.span.end;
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
