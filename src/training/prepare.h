#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "training/plan.h"

namespace teinei::training {

struct Corpora {
  /// As `corpus::ParallelReader` takes them.
  std::vector<std::string> training;
  /// Without any, a few training pairs are held out.
  std::vector<std::string> validation;
  std::string encoding = "UTF-8";
};

/// Makes `model` ready for the trainer: vocabularies, configuration, examples and the plan.
/// A folder that holds an earlier run of the same recipe and corpus is kept, so that it resumes.
void prepare(const Corpora& corpora, const Recipe& recipe, const Runtime& runtime,
             const std::filesystem::path& model);

}  // namespace teinei::training
