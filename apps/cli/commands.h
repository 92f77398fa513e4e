#pragma once

// What each command is given, once parsed. Each `run` returns the exit status.

#include <optional>
#include <string>
#include <vector>

#include "classifier/training.h"
#include "server/serve.h"
#include "teinei/check.h"
#include "teinei/detect.h"
#include "teinei/rewrite.h"
#include "teinei/score.h"
#include "teinei/translate.h"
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
  /// Empty to find each from the text.
  std::string language;
  std::string scale;
  DetectOptions options;
  std::string source;
  std::string format = "text";
  bool explain = false;
  bool summary = false;
};
int run(const DetectCommand& command);

struct RewriteCommand {
  Input input;
  Label level = Label::neutral;
  std::optional<EndingChange> ending;
  std::optional<HonorificChange> honorifics;
  RewriteOptions options;
  std::string format = "text";
  /// Empty to go by each file's extension.
  std::string input_format;
  bool diff = false;
  bool in_place = false;
};
int run(const RewriteCommand& command);

struct CheckCommand {
  Input input;
  CheckOptions options;
  std::string new_baseline;
  std::string format = "text";
  bool diff = false;
};
int run(const CheckCommand& command);

struct TagCommand {
  Input input;
  DetectOptions options;
  bool augment = false;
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

struct TrainClassifierCommand {
  Input input;
  std::string scale = "address";
  std::optional<Method> label_with;
  bool drop_neutral = false;
  std::vector<std::string> test;
  std::string output;
  classifier::TrainingOptions options;
};
int run(const TrainClassifierCommand& command);

struct TranslateCommand {
  Input input;
  ModelOptions model;
  TranslateOptions options;
  /// A level, "all", or empty.
  std::string formality;
  std::string format = "text";
  std::string input_format;
  bool in_place = false;
  bool strict = false;
};
int run(const TranslateCommand& command);

struct ScoreCommand {
  Input input;
  std::string reference;
  std::string hypothesis = "-";
  std::string contrary_reference;
  std::string baseline;
  std::string source;
  ScoreOptions options;
  std::string format = "text";
};
int run(const ScoreCommand& command);

struct ServeCommand {
  server::Listening listening;
  ModelOptions model;
};
int run(const ServeCommand& command);

struct LanguagesCommand {};
int run(const LanguagesCommand& command);

struct ModelsCommand {};
int run(const ModelsCommand& command);

struct GetModelCommand {
  std::string model;
};
int run(const GetModelCommand& command);

}  // namespace teinei::cli
