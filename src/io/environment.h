#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include "text/unicode.h"

namespace teinei::io {

/// An environment variable, trimmed; `otherwise` if it is unset or empty.
inline std::string variable(const char* name, const std::string& otherwise = "") {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? std::string(text::trim(value)) : otherwise;
}

/// A setting that has a file to itself; empty if there is no such file.
inline std::string first_line_of(const std::filesystem::path& path) {
  std::string line;
  std::getline(std::ifstream(path), line);
  return std::string(text::trim(line));
}

}  // namespace teinei::io
