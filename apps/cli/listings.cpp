#include <fmt/core.h>

#include <set>

#include "commands.h"
#include "hub/download.h"
#include "hub/model_store.h"
#include "io/bundled_models.h"
#include "io/output_file.h"
#include "text/table.h"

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
  text::Table table{{"model", "kind", "path"}};
  const auto add_translator = [&](const std::string& name) {
    table.rows.push_back({name,
                          name == hub::default_model() ? "translator (default)" : "translator",
                          hub::model_folder(name).string()});
  };
  add_translator(hub::kBundledModel);
  for (const std::string& id : hub::cached_models()) add_translator(id);
  const fs::directory_iterator entries(io::bundled_models());
  for (const fs::path& path : std::set<fs::path>(begin(entries), end(entries))) {
    if (path.extension() == ".bin")
      table.rows.push_back({path.stem().string(), "classifier", path.string()});
  }
  io::write_file("-", table.aligned());
  return 0;
}

int run(const GetModelCommand& command) {
  if (command.model != hub::kBundledModel) hub::download_model(command.model);
  // Only a model that loads becomes the default.
  const Translator translator({.model = command.model});
  hub::set_default_model(command.model);
  return 0;
}

}  // namespace teinei::cli
