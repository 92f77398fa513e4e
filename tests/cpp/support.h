#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <string>
#include <vector>

#include "io/output_file.h"
#include "text/line_reader.h"
#include "text/unicode.h"

namespace teinei::testing {

/// A folder that is gone after the test.
class ScratchFolder {
 public:
  ScratchFolder() { std::filesystem::create_directories(path_); }
  ~ScratchFolder() { std::filesystem::remove_all(path_); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::string write(const std::string& name, std::string_view bytes) const {
    io::write_file(path_ / name, bytes);
    return path_ / name;
  }

 private:
  std::filesystem::path path_ = ::testing::TempDir() + "teinei-" + std::to_string(getpid());
};

inline std::vector<std::vector<std::string>> read_cases(const std::string& path) {
  std::vector<std::vector<std::string>> cases;
  for (const std::string& line : text::read_lines(path, "UTF-8")) {
    const auto cells = text::split(line, '\t');
    if (!line.starts_with('#')) cases.emplace_back(cells.begin(), cells.end());
  }
  EXPECT_FALSE(cases.empty());
  return cases;
}

}  // namespace teinei::testing
