#pragma once

#include <nlohmann/json.hpp>
#include <set>
#include <string>

#include "teinei/check.h"
#include "teinei/rewrite.h"
#include "teinei/translate.h"

namespace teinei::api {

/// Options by name, as HTTP and Python give them. A null is the same as none.
class Options {
 public:
  explicit Options(nlohmann::json object);

  [[nodiscard]] bool has(const std::string& name) const;
  std::string text(const std::string& name, const std::string& otherwise = "");
  /// A list of strings, or one.
  std::vector<std::string> texts(const std::string& name);
  int number(const std::string& name, int otherwise);
  bool flag(const std::string& name);
  /// The value whose place in `names` is that of the given name, in any letter case.
  template <class Enum>
  Enum choice(const std::string& name, std::initializer_list<std::string_view> names,
              Enum otherwise) {
    return has(name) ? static_cast<Enum>(place_of(name, names)) : otherwise;
  }
  Label level(const std::string& name) {
    return choice(name, {"neutral", "informal", "polite", "formal"}, Label::neutral);
  }

  /// Throws if there is an option that nobody asked for, since it is probably misspelled.
  void finish() const;

 private:
  const nlohmann::json& take(const std::string& name);
  std::size_t place_of(const std::string& name, std::initializer_list<std::string_view> names);

  nlohmann::json object_;
  std::set<std::string> taken_;
};

RewriteOptions rewrite_options(Options& options);
TranslateOptions translate_options(Options& options);
/// Only those that name no file.
CheckOptions check_options(Options& options);

}  // namespace teinei::api
