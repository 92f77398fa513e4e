#pragma once

#include <filesystem>

namespace teinei::io {

/// The folder of the models that ship with Teinei: $TEINEI_MODELS, else the installed
/// share/teinei/models, else the source tree's.
std::filesystem::path bundled_models();

/// A folder under the share/teinei that was installed with this program or library, if there
/// is one.
std::filesystem::path installed_data(const std::string& name,
                                     const std::filesystem::path& otherwise);

/// The folder of the running program.
std::filesystem::path program_folder();

}  // namespace teinei::io
