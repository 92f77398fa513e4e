#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <optional>

#include "audit/study.h"

namespace teinei::audit {

/// Hands a study's generations to annotators, in random order. As in the paper, each gets one
/// label, and the first 50 of a language up to three, to measure agreement. Safe on any thread.
class Annotation {
 public:
  explicit Annotation(const std::filesystem::path& study);

  /// All that an annotator may see.
  struct Task {
    /// Empty when nothing is left.
    std::string key;
    std::string text;
    std::size_t labelled = 0;
    std::size_t total = 0;
  };

  [[nodiscard]] std::vector<std::string> languages() const;
  Task next(const std::string& annotator, const std::string& language);
  /// Saves at once. An empty label takes the annotator's back.
  void vote(const std::string& key, const Vote& vote);

 private:
  using Clock = std::chrono::steady_clock;
  struct Loan {
    std::string key;
    Clock::time_point until;
  };

  std::mutex mutex_;
  Study study_;
  std::vector<Generation> generations_;
  /// What each annotator is looking at.
  std::map<std::string, Loan> loans_;
};

}  // namespace teinei::audit
