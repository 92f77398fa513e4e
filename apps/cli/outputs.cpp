#include "outputs.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "teinei/error.h"
#include "text/unicode.h"

namespace teinei::cli {

void require_fit_output(const std::string& output, std::span<const std::string> others) {
  namespace fs = std::filesystem;
  if (output == "-" || (fs::exists(output) && !fs::is_regular_file(output))) return;
  const std::string extension = text::ascii_lower(fs::path(output).extension().string());
  if (std::ranges::count(std::array{".gz", ".bz2", ".xz", ".zst", ".zip", ".pdf", ".xlsx", ".docx"},
                         extension) > 0)
    throw Error(output, "Teinei writes no " + extension + " files; give another --output");
  const auto place = [](const std::string& path) {
    return fs::weakly_canonical(fs::absolute(path));
  };
  for (const std::string& other : others) {
    std::error_code absent;
    if (place(other) == place(output) || fs::equivalent(other, output, absent))
      throw Error(output, "the command needs that file itself; give another --output");
  }
}

}  // namespace teinei::cli
