#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace teinei::audit {

struct ImportOptions {
  /// The user's column for a field.
  std::map<std::string, std::string> columns;
  /// For rows that do not say. The model defaults to the file's name, and so does the annotator.
  std::string language;
  std::string model;
  std::string annotator;
  std::string encoding = "UTF-8";
  int threads = 0;
};

struct Imported {
  std::size_t generations = 0;
  std::size_t known = 0;
  std::size_t labels = 0;
};

/// Adds generations and people's labels from CSV or JSON lines: all of the files, or nothing. A row
/// that is in the study already only adds its label.
Imported import_files(const std::filesystem::path& study, const std::vector<std::string>& paths,
                      const ImportOptions& options);

}  // namespace teinei::audit
