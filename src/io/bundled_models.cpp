#include "io/bundled_models.h"

#include <dlfcn.h>

#include "io/environment.h"

namespace teinei::io {
namespace fs = std::filesystem;

fs::path program_folder() { return fs::read_symlink("/proc/self/exe").parent_path(); }

fs::path installed_data(const std::string& name, const fs::path& otherwise) {
  Dl_info library{};
  dladdr(reinterpret_cast<const void*>(&program_folder), &library);
  const fs::path module = library.dli_fname != nullptr ? library.dli_fname : "";
  const fs::path prefix =
      module.extension() == ".so" ? module.parent_path() : program_folder().parent_path();
  const fs::path installed = prefix / "share/teinei" / name;
  return fs::is_directory(installed) ? installed : otherwise;
}

fs::path bundled_models() {
  const fs::path built =
      fs::is_directory(TEINEI_SOURCE_MODELS) ? TEINEI_SOURCE_MODELS : TEINEI_INSTALLED_MODELS;
  return variable("TEINEI_MODELS", installed_data("models", built));
}

}  // namespace teinei::io
