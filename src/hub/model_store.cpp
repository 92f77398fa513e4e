#include "hub/model_store.h"

#include <algorithm>

#include "hub/download.h"
#include "io/bundled_models.h"
#include "io/environment.h"
#include "io/output_file.h"
#include "teinei/error.h"

namespace teinei::hub {
namespace {
namespace fs = std::filesystem;

fs::path choice_path() {
  return fs::path(io::variable("XDG_CONFIG_HOME", io::variable("HOME") + "/.config")) /
         "teinei/default-model";
}

}  // namespace

std::string default_model() {
  const std::string chosen = io::first_line_of(choice_path());
  return chosen.empty() ? kBundledModel : chosen;
}

void set_default_model(const std::string& model) {
  fs::create_directories(choice_path().parent_path());
  io::write_file(choice_path(), model + "\n");
}

fs::path model_folder(const std::string& model) {
  if (!model.empty() && fs::is_directory(model)) return model;
  const std::string name = model.empty() ? default_model() : model;
  if (name == kBundledModel) return io::bundled_models() / name;
  if (is_hub_id(name)) {
    if (const auto cached = cached_model(name)) return *cached;
    if (model.empty())
      throw Error(name,
                  "the default model has left the cache; run `teinei models get " + name + "`");
    // A slip in a path to a folder must not go to the hub.
    if (!fs::exists(fs::path(name).parent_path())) return download_model(name);
  }
  throw Error(name, "no such model folder; `teinei models` lists those at hand");
}

std::vector<std::string> cached_models() {
  constexpr std::string_view kPrefix = "models--";
  std::vector<std::string> ids;
  std::error_code no_cache;
  for (const auto& entry : fs::directory_iterator(cache_folder(), no_cache)) {
    const std::string name = entry.path().filename();
    if (!name.starts_with(kPrefix)) continue;
    const std::string id = text::replace_all(name.substr(kPrefix.size()), "--", "/");
    if (cached_model(id)) ids.push_back(id);
  }
  std::ranges::sort(ids);
  return ids;
}

}  // namespace teinei::hub
