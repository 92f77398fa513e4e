#include "check/baseline.h"

#include "io/json_file.h"
#include "io/output_file.h"

namespace teinei {
namespace {
namespace fs = std::filesystem;

constexpr int kFormatVersion = 1;

/// Paths are kept from the baseline's own folder, so that any checkout and any working folder do.
std::array<std::string, 3> entry_of(const Finding& finding, const fs::path& baseline) {
  const fs::path folder = fs::absolute(baseline).lexically_normal().parent_path();
  return {fs::absolute(finding.file).lexically_normal().lexically_relative(folder), finding.key,
          finding.text};
}

}  // namespace

checking::Baseline::Baseline(const fs::path& path) : path_(path) {
  if (path.empty()) return;
  io::read_json(
      path, "make one with `teinei check --write-baseline`", [&](const nlohmann::json& json) {
        if (json.at("teinei_baseline_version") > kFormatVersion)
          throw Error(path, "a newer Teinei wrote this baseline; upgrade Teinei");
        for (const auto& entry : json.at("findings"))
          entries_.insert(
              std::array<std::string, 3>{entry.at("file"), entry.at("key"), entry.at("text")});
      });
}

bool checking::Baseline::accept(const Finding& finding) {
  return !entries_.empty() && !entries_.extract(entry_of(finding, path_)).empty();
}

void write_baseline(const std::vector<Finding>& findings, const std::string& path) {
  std::multiset<std::array<std::string, 3>> sorted;
  for (const Finding& finding : findings) sorted.insert(entry_of(finding, path));
  nlohmann::ordered_json json{{"teinei_baseline_version", kFormatVersion},
                              {"findings", nlohmann::ordered_json::array()}};
  for (const auto& [file, key, text] : sorted)
    json["findings"].push_back({{"file", file}, {"key", key}, {"text", text}});
  io::write_file(path, json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

}  // namespace teinei
