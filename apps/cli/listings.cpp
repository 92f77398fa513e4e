#include <fmt/core.h>

#include <set>

#include "commands.h"
#include "io/bundled_models.h"
#include "io/output_file.h"

namespace teinei::cli {
namespace fs = std::filesystem;

int run(const LanguagesCommand& /*command*/) {
  std::string listing = fmt::format("{:<7}{:<22}{:<26}{}\n", "tag", "language", "address", "style");
  for (const Language& language : languages()) {
    std::string levels;
    for (const Label level : language.levels)
      levels.append(levels.empty() ? "" : ", ").append(to_string(level));
    listing += fmt::format("{:<7}{:<22}{:<26}{}\n", language.tag, language.name,
                           levels.empty() ? "-" : levels,
                           language.has_style ? "informal, formal, incohesive" : "-");
  }
  io::write_file("-", listing);
  return 0;
}

int run(const ModelsCommand& /*command*/) {
  const fs::directory_iterator entries(io::bundled_models());
  std::string listing;
  for (const fs::path& path : std::set<fs::path>(begin(entries), end(entries))) {
    const bool translator = fs::exists(path / "config.json");
    if (!translator && path.extension() != ".bin") continue;
    listing += fmt::format("{:<12}{:<12}{}\n", path.stem().string(),
                           translator ? "translator" : "classifier", path.string());
  }
  io::write_file("-", listing);
  return 0;
}

}  // namespace teinei::cli
