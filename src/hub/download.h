#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace teinei::hub {

/// Hugging Face's cache, where its own clients keep it.
std::filesystem::path cache_folder();

/// Whether the text has the form OWNER/NAME.
bool is_hub_id(const std::string& text);

/// The model's folder in the cache, if all that translation needs is there.
std::optional<std::filesystem::path> cached_model(const std::string& id);

/// Fetches a translation model's files into the cache, going on from where an earlier try stopped.
std::filesystem::path download_model(const std::string& id);

}  // namespace teinei::hub
