#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

namespace teinei {

/// Whose labels a figure rests on.
enum class Basis : std::uint8_t {
  human,
  automatic,
  /// The classifier's, with its bias removed by people's labels on a random subset.
  corrected,
};
std::string_view to_string(Basis basis);

struct AuditOptions {
  /// `corrected` takes the best that each figure has.
  Basis labels = Basis::corrected;
  /// The models to test against each other; empty for every pair.
  std::vector<std::pair<std::string, std::string>> pairs;
};

/// Ersoy et al. 2023's figures for a study. docs/auditing.md defines them.
struct AuditReport {
  struct Rate {
    std::string language;
    std::string model;
    /// "incohesive" (on the address scale, "neutral"), "bias", "keeps_formal" or "keeps_informal".
    std::string metric;
    /// In percent, with a 95% interval.
    double value = 0;
    double low = 0;
    double high = 0;
    std::size_t n = 0;
    Basis labels = Basis::human;
  };
  struct Test {
    std::string language;
    std::string model_a;
    std::string model_b;
    std::string metric;
    double p = 1;
    /// By Holm's method, over all of the report's tests.
    double p_corrected = 1;
    Basis labels = Basis::human;
  };
  /// Means for each generation, but for `sentence_length`.
  struct TextStatistics {
    std::string language;
    std::string model;
    std::string label;
    std::size_t n = 0;
    double length = 0;
    double punctuation = 0;
    double newlines = 0;
    double dialogue_dashes = 0;
    double sentences = 0;
    double sentence_length = 0;
    double emoji = 0;
    Basis labels = Basis::human;
  };
  struct Agreement {
    std::string language;
    /// "annotators" among themselves, or the "classifier" with them.
    std::string between;
    std::size_t n = 0;
    double observed = 0;
    double gwet_ac1 = 0;
    /// Not a number if everyone always gave one label.
    double krippendorff_alpha = 0;
  };
  /// One bar of the paper's Figures 1 to 5.
  struct Distribution {
    std::string language;
    std::string model;
    std::string prompts;
    std::size_t n = 0;
    /// In percent: informal, formal, and incohesive or neutral.
    std::array<double, 3> shares{};
    Basis labels = Basis::human;
  };
  struct Sample {
    std::string language;
    std::string model;
    std::string prompt;
    std::string text;
    std::string label;
    Basis labels = Basis::human;
  };

  std::vector<Rate> rates;
  std::vector<Test> tests;
  std::vector<TextStatistics> text_statistics;
  std::vector<Agreement> agreement;
  std::vector<Distribution> distributions;
  std::vector<Sample> samples;
  /// How each model was run, and where that fell short of the protocol.
  std::vector<std::string> notes;
};

/// Reads a study that `teinei audit` made.
///
///     for (const auto& rate : teinei::audit_report("study.db").rates) std::cout << rate.value;
AuditReport audit_report(const std::filesystem::path& study, const AuditOptions& options = {});

}  // namespace teinei
