#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "audit/prompts.h"
#include "audit/protocol.h"

namespace teinei::audit {

struct RunPlan {
  /// By the name that each has in the study: one model under one or more conditions.
  std::map<std::string, Protocol> protocols;
  std::vector<Prompt> prompts;

  /// Every sample, without its text, in a random order so that a stopped run is a fair sample.
  [[nodiscard]] std::vector<Generation> samples() const;
};

/// The plan's samples that the study, if it exists, lacks.
std::vector<Generation> missing_samples(const std::filesystem::path& study, const RunPlan& plan);

/// Generates and labels the missing samples, saving each as it arrives.
void run_plan(const std::filesystem::path& study, const RunPlan& plan, const llm::Server& server);

}  // namespace teinei::audit
