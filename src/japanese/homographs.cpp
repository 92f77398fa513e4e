#include "japanese/homographs.h"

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
    const std::unordered_map<std::string_view, Conjugation> classes{{"godan", Conjugation::godan},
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

/// The reading with the longest cue that `before` ends with.
const Reading* cued(const Readings& readings, std::string_view before, std::size_t shortest) {
  const Reading* best = nullptr;
  for (const Reading& reading : readings) {
    for (const std::string_view cue : reading.cues) {
      if (cue.size() < shortest || cue.back() != before.back() || !before.ends_with(cue)) continue;
      best = &reading;
      shortest = cue.size() + 1;
    }
  }
  return best;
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
    reading = cued(found->second, sentence.spelling(0, at + 1), sentence.at(at).surface.size());
  }
  if (reading == nullptr) reading = cued(found->second, "*", 1);
  if (reading == nullptr) return;
  token.base = reading->verb;
  token.conjugation = reading->conjugation;
}

}  // namespace teinei::japanese
