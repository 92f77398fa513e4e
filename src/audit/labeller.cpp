#include "audit/labeller.h"

#include "detect/languages.h"
#include "teinei/detect.h"
#include "teinei/style.h"

namespace teinei::audit {

Labeller::Labeller(const std::map<std::string, std::string>& classifiers) {
  for (const auto& [language, path] : classifiers)
    judges_[std::string(require_language(language).tag)] = judge_for(language, path);
}

Labeller::Judge Labeller::judge_for(const std::string& language, const std::string& classifier) {
  if (require_language(language).has_style) {
    return [detector = StyleDetector({language, classifier})](std::string_view text) {
      return to_string(detector.detect(text).label);
    };
  }
  const Detector detector(
      {language, classifier.empty() ? Method::grammar : Method::model, classifier});
  return [detector](std::string_view text) { return to_string(detector.detect(text).label); };
}

std::string_view Labeller::label(const Generation& generation) const {
  std::unique_lock lock(mutex_);
  Judge& judge = judges_[generation.language];
  if (!judge) judge = judge_for(generation.language, "");
  lock.unlock();
  return judge(generation.text);
}

}  // namespace teinei::audit
