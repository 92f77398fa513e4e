#include "io/bundled_models.h"

#include <cstdlib>

namespace teinei::io {
namespace fs = std::filesystem;

fs::path program_folder() { return fs::read_symlink("/proc/self/exe").parent_path(); }

fs::path bundled_models() {
  if (const char* chosen = std::getenv("TEINEI_MODELS")) return chosen;
  const fs::path installed = program_folder().parent_path() / "share/teinei/models";
  return fs::is_directory(installed) ? installed : TEINEI_SOURCE_MODELS;
}

}  // namespace teinei::io
