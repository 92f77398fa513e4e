#include "japanese/homographs.h"

#include <algorithm>
#include <unordered_map>

#include "text/data_table.h"
#include "text/unicode.h"

namespace teinei::japanese {
namespace {

struct Reading {
  std::string_view verb;
  Conjugation conjugation;
  std::vector<std::string_view> cues;
};
using Readings = std::vector<Reading>;

const std::unordered_map<std::string_view, Readings>& homographs() {
  static const auto table = [] {
    const std::unordered_map<std::string_view, Conjugation> classes{
        {"godan", Conjugation::godan},
        {"ichidan", Conjugation::ichidan},
        {"iku", Conjugation::iku},
        {"aru", Conjugation::aru}};
    std::unordered_map<std::string_view, Readings> read;
    for (const text::Row& row : text::read_table("ja/homographs.tsv", 4)) {
      read[row[0]].push_back({row[1], classes.at(row[2]), text::split_words(row[3])});
    }
    return read;
  }();
  return table;
}

const Reading* cued(const Readings& readings, std::string_view words) {
  const auto found = std::ranges::find_if(readings, [&](const Reading& reading) {
    return std::ranges::count(reading.cues, words) > 0;
  });
  return found != readings.end() ? &*found : nullptr;
}

}  // namespace

void settle_homograph(Sentence& sentence, int index) {
  constexpr int kReach = 16;
  Token& token = sentence.tokens[index];
  const auto found = homographs().find(token.surface);
  if (found == homographs().end()) return;
  const Reading* reading = nullptr;
  for (int at = index - 1; reading == nullptr && at >= std::max(0, index - kReach); --at) {
    if (sentence.at(at).pos == Pos::verb) break;
    for (int from = std::max(0, at - 2); reading == nullptr && from <= at; ++from) {
      reading = cued(found->second, sentence.spelling(from, at + 1));
    }
  }
  if (reading == nullptr) reading = cued(found->second, "*");
  if (reading == nullptr) return;
  token.base = reading->verb;
  token.conjugation = reading->conjugation;
}

}  // namespace teinei::japanese
