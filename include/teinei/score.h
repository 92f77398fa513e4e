#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "teinei/label.h"

namespace teinei {

struct ScoreOptions {
  /// Japanese is tokenised as by sacreBLEU's ja-mecab, other languages as by its 13a.
  std::string language = "ja";
  /// Line by line, the reference in the other register, for matched accuracy. Both references must
  /// mark their deciding phrases with [F] and [/F].
  std::vector<std::string> contrary_references;
  /// Line by line, another system's output to compare with.
  std::vector<std::string> baseline;
  /// Line by line, the English originals, which help to tell the levels.
  std::vector<std::string> sources;
  int resamples = 1000;
  /// 0 means every core available.
  int threads = 0;
};

struct Score {
  /// The lines whose reference has one level.
  struct Level {
    Label label = Label::neutral;
    std::size_t lines = 0;
    double bleu = 0;
    double chrf = 0;
    /// Of the output's level against the reference's, over the lines whose reference has a level.
    double precision = 0;
    double recall = 0;
    double f1 = 0;
  };
  struct Matched {
    double accuracy = 0;
    /// The share of lines that could be counted.
    double coverage = 0;
  };
  struct Comparison {
    /// BLEU less the baseline's, and its 95% interval by the paired bootstrap.
    double difference = 0;
    double low = 0;
    double high = 0;
    double p = 1;
  };

  std::size_t lines = 0;
  /// From 0 to 100. The other figures run from 0 to 1.
  double bleu = 0;
  double chrf = 0;
  /// Empty for a language with no address scale.
  std::vector<Level> levels;
  std::optional<Matched> matched;
  std::optional<Comparison> against_baseline;
};

/// Scores translations against one reference each. [F] marks in the references are ignored.
Score score(const std::vector<std::string>& hypotheses, const std::vector<std::string>& references,
            const ScoreOptions& options = {});

}  // namespace teinei
