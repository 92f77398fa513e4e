#include <algorithm>

#include "teinei/detect.h"

namespace teinei {

std::string_view to_string(Ending ending) {
  constexpr std::array<std::string_view, 3> kNames{"none", "plain", "polite"};
  return kNames.at(static_cast<std::size_t>(ending));
}

std::string_view to_string(Honorific honorific) {
  constexpr std::array<std::string_view, 3> kNames{"none", "respectful", "humble"};
  return kNames.at(static_cast<std::size_t>(honorific));
}

bool meets(const Detection& detection, Label level) {
  if (detection.mixed) return false;
  const Ending clashing = level == Label::informal ? Ending::polite : Ending::plain;
  if (std::ranges::count(detection.sentences, clashing, &SentenceDetection::ending) > 0) {
    return false;
  }
  if (level == Label::polite) return detection.label != Label::informal;
  return detection.label == level ||
         (level == Label::informal && detection.label == Label::neutral);
}

}  // namespace teinei
