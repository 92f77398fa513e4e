#pragma once

#include <optional>

#include "teinei/detect.h"
#include "translate/layout.h"

namespace teinei::translate {

class Controller;

/// One sentence on its way to a translation, which may take a few searches.
struct Attempt {
  const Controller* controller = nullptr;
  Sentence* sentence = nullptr;
  Request request;
  How how = How::none;
  std::vector<Doubt> doubts;
  int round = 0;
  /// Whether `request` has changed and should be searched again.
  bool again = true;
};

/// Chooses among a sentence's candidates, and repairs the level of the chosen one.
class Controller {
 public:
  Controller(const Backend& backend, const TranslateOptions& options);

  [[nodiscard]] Attempt begin(Sentence& sentence) const;
  /// Sets the sentence's translation, and `again` if another search may do better.
  void judge(Attempt& attempt, const std::vector<Candidate>& candidates) const;
  /// Sets the label of a whole translation, and whether it meets the level.
  void assess(Translation& translation, std::string_view source) const;

 private:
  void repair_japanese(Attempt& attempt) const;
  void steer(Attempt& attempt, const std::vector<Candidate>& candidates) const;
  [[nodiscard]] bool is_at_level(const Attempt& attempt, std::string_view text) const;

  const Backend& backend_;
  const Language* language_;
  std::optional<Detector> detector_;
  Label level_;
  bool repairs_;
  bool japanese_;
};

}  // namespace teinei::translate
