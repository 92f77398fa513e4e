#pragma once

#include <string>

#include "audit/study.h"

namespace teinei::audit {

struct ExportOptions {
  /// A sheet to fill in: no prompt, model or label.
  bool blind = false;
  /// "jsonl", or else CSV.
  std::string format;
  /// Empty for all.
  std::string language;
  /// A random subset of this many generations; 0 for all. A larger one holds each smaller one.
  std::size_t sample = 0;
};

/// The generations in random order, with a row for each person's label. `import_files` reads it.
std::string export_study(const Study& study, const ExportOptions& options);

/// How many labels of the sheet at `path` the study lacks; none if it is no sheet.
std::size_t count_unsaved_labels(const Study& study, const std::string& path);

}  // namespace teinei::audit
