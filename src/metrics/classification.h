#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

namespace teinei::metrics {

struct ClassScore {
  std::size_t expected = 0;
  std::size_t found = 0;
  std::size_t right = 0;

  /// Each is 0 where its denominator is.
  [[nodiscard]] double precision() const { return ratio(right, found); }
  [[nodiscard]] double recall() const { return ratio(right, expected); }
  [[nodiscard]] double f1() const { return ratio(2 * right, expected + found); }

  static double ratio(std::size_t part, std::size_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
  }
};

/// Precision, recall and F1 for each label.
class Classification {
 public:
  void add(std::string_view expected, std::string_view found) {
    ++classes_[std::string(expected)].expected;
    ClassScore& score = classes_[std::string(found)];
    ++score.found;
    ++total_;
    if (expected != found) return;
    ++score.right;
    ++right_;
  }

  [[nodiscard]] const std::map<std::string, ClassScore>& classes() const { return classes_; }
  [[nodiscard]] ClassScore of(std::string_view label) const {
    const auto found = classes_.find(std::string(label));
    return found != classes_.end() ? found->second : ClassScore();
  }
  [[nodiscard]] std::size_t total() const { return total_; }
  [[nodiscard]] double accuracy() const { return ClassScore::ratio(right_, total_); }

 private:
  std::map<std::string, ClassScore> classes_;
  std::size_t total_ = 0;
  std::size_t right_ = 0;
};

}  // namespace teinei::metrics
