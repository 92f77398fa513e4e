#pragma once

// What each command is given, once parsed. Each `run` returns the exit status.

#include <optional>
#include <string>
#include <vector>

#include "teinei/detect.h"
#include "training/prepare.h"

namespace teinei::cli {

struct Input {
  /// None, or "-", is standard input.
  std::vector<std::string> files;
  std::string encoding = "UTF-8";
  int threads = 0;
};

struct DetectCommand {
  Input input;
  DetectOptions options;
  std::string format = "text";
  bool explain = false;
  bool summary = false;
};
int run(const DetectCommand& command);

struct TagCommand {
  Input input;
  DetectOptions options;
  /// One file for TSV, or two for the two sides.
  std::vector<std::string> output{"-"};
};
int run(const TagCommand& command);

struct TrainTranslatorCommand {
  Input input;
  std::vector<std::string> validation;
  std::string output;
  training::Recipe recipe;
  training::Runtime runtime;
};
int run(const TrainTranslatorCommand& command);

}  // namespace teinei::cli
