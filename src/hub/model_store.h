#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace teinei::hub {

inline constexpr const char* kBundledModel = "en-ja";
inline constexpr const char* kRecommendedModel = "staka/fugumt-en-ja";

/// The folder for `ModelOptions::model`. Only a hub id that is named here is downloaded.
std::filesystem::path model_folder(const std::string& model);

/// The model that translates when none is named.
std::string default_model();
void set_default_model(const std::string& model);

/// The ids of the translation models in the hub's cache.
std::vector<std::string> cached_models();

}  // namespace teinei::hub
