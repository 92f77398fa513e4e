#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <string>

#include "audit/generation.h"

namespace teinei::audit {

/// Gives generations their automatic labels. Safe on any thread.
class Labeller {
 public:
  /// `classifiers` are the user's own style models, by language.
  explicit Labeller(const std::map<std::string, std::string>& classifiers = {});

  [[nodiscard]] std::string_view label(const Generation& generation) const;

 private:
  using Judge = std::function<std::string_view(std::string_view)>;
  static Judge judge_for(const std::string& language, const std::string& classifier);

  mutable std::mutex mutex_;
  mutable std::map<std::string, Judge> judges_;
};

}  // namespace teinei::audit
