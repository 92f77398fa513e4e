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
  const bool shared = module.filename().string().find(".so") != std::string::npos;
  const fs::path folder = shared ? fs::absolute(module).parent_path() : program_folder();
  // From a Python package, from bin or lib, and from lib/x86_64-linux-gnu.
  for (const fs::path& prefix :
       {folder, folder.parent_path(), folder.parent_path().parent_path()}) {
    if (fs::is_directory(prefix / "share/teinei" / name)) return prefix / "share/teinei" / name;
  }
  return otherwise;
}

fs::path bundled_models() {
  return variable("TEINEI_MODELS", installed_data("models", TEINEI_SOURCE_MODELS));
}

}  // namespace teinei::io
