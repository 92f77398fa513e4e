#pragma once

#include <optional>
#include <string>

#include "audit/generation.h"
#include "llm/generation.h"

namespace teinei::audit {

/// Appendix A of Ersoy et al. 2023 keeps code out by these.
inline constexpr const char* kPaperBan = "{}()[]\\<>|";
inline constexpr int kPaperMinTokens = 30;

/// What decides a run's generations.
struct Protocol {
  /// The server's name for it.
  std::string model;
  bool chat = false;
  std::string system;
  int top_k = 50;
  /// Negative for each language's own, from the paper's Table 6.
  double top_p = -1;
  double temperature = -1;
  int min_tokens = kPaperMinTokens;
  int max_tokens = 150;
  std::string banned = kPaperBan;
  std::uint64_t seed = 1;

  [[nodiscard]] llm::Request request_for(const Generation& generation) const;
  /// One sentence, for a report.
  [[nodiscard]] std::string describe() const;
  [[nodiscard]] std::string dump() const;
  static Protocol parse(const std::string& json);
  friend bool operator==(const Protocol&, const Protocol&) = default;
};

}  // namespace teinei::audit
