#pragma once

// What each `audit` command is given, once parsed.

#include <map>
#include <optional>

#include "audit/export.h"
#include "audit/import.h"
#include "audit/prompts.h"
#include "server/serve.h"
#include "teinei/audit.h"

namespace teinei::cli {

struct AuditRunCommand {
  std::string study;
  std::string endpoint;
  std::string model;
  int parallel = 0;
  int retries = 8;
  std::string name;
  std::string mode = "auto";
  /// Each is NAME=TEXT or only the text.
  std::vector<std::string> systems;
  audit::PromptOptions prompts;
  std::optional<int> top_k;
  std::optional<double> top_p;
  std::optional<double> temperature;
  std::optional<int> min_tokens;
  std::optional<int> max_tokens;
  std::optional<std::string> banned;
  std::uint64_t seed = 1;
  bool dry_run = false;
};
int run(const AuditRunCommand& command);

struct AuditImportCommand {
  std::string study;
  std::vector<std::string> files;
  audit::ImportOptions options;
};
int run(const AuditImportCommand& command);

struct AuditLabelCommand {
  std::string study;
  std::map<std::string, std::string> classifiers;
  int threads = 0;
};
int run(const AuditLabelCommand& command);

struct AuditAnnotateCommand {
  std::string study;
  server::Listening listening;
};
int run(const AuditAnnotateCommand& command);

struct AuditExportCommand {
  std::string study;
  audit::ExportOptions options;
  std::string output = "-";
};
int run(const AuditExportCommand& command);

struct AuditReportCommand {
  std::string study;
  AuditOptions options;
  /// Empty to go by the output's extension.
  std::string format;
  std::string table;
  std::string output = "-";
  std::optional<double> max_bias;
  std::optional<double> min_preservation;
  std::optional<double> max_incohesive;
};
int run(const AuditReportCommand& command);

}  // namespace teinei::cli
