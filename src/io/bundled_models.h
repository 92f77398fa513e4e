#pragma once

#include <filesystem>

namespace teinei::io {

/// The folder of the models that ship with Teinei: $TEINEI_MODELS, else the installed
/// share/teinei/models, else the source tree's.
std::filesystem::path bundled_models();

/// The folder of the running program.
std::filesystem::path program_folder();

}  // namespace teinei::io
