#include "api/options.h"

#include <fmt/format.h>

#include <algorithm>

#include "text/unicode.h"

namespace teinei::api {

Options::Options(nlohmann::json object) : object_(std::move(object)) {
  if (!object_.is_object()) throw Error("the request must be a JSON object");
}

bool Options::has(const std::string& name) const {
  return object_.contains(name) && !object_.at(name).is_null();
}

const nlohmann::json& Options::take(const std::string& name) {
  return object_.at(*taken_.insert(name).first);
}

std::string Options::text(const std::string& name, const std::string& otherwise) {
  if (!has(name)) return otherwise;
  if (!take(name).is_string()) throw Error(fmt::format("'{}' must be a string", name));
  return take(name);
}

std::vector<std::string> Options::texts(const std::string& name) {
  if (!has(name)) return {};
  const nlohmann::json& value = take(name);
  if (value.is_string()) return {value.get<std::string>()};
  if (!value.is_array() || !std::ranges::all_of(value, &nlohmann::json::is_string))
    throw Error(fmt::format("'{}' must be a string or a list of strings", name));
  return value;
}

int Options::number(const std::string& name, int otherwise) {
  constexpr int kMost = 1 << 20;
  if (!has(name)) return otherwise;
  if (!take(name).is_number_unsigned() || take(name) > kMost)
    throw Error(fmt::format("'{}' must be a whole number from 0 to {}", name, kMost));
  return take(name);
}

bool Options::flag(const std::string& name) {
  if (has(name) && !take(name).is_boolean())
    throw Error(fmt::format("'{}' must be true or false", name));
  return has(name) && take(name) == true;
}

std::size_t Options::place_of(const std::string& name,
                              std::initializer_list<std::string_view> names) {
  const auto* const found = std::ranges::find(names, text::ascii_lower(text(name)));
  if (found == names.end())
    throw Error(fmt::format("'{}' must be one of {}", name, fmt::join(names, ", ")));
  return found - names.begin();
}

void Options::finish() const {
  for (const auto& [name, value] : object_.items()) {
    if (!value.is_null() && !taken_.contains(name))
      throw Error(fmt::format("'{:.80}' is no option here", name));
  }
}

RewriteOptions rewrite_options(Options& options) {
  if (!options.has("to") && !options.has("ending") && !options.has("honorifics"))
    throw Error("say what to change with 'to', 'ending' or 'honorifics'");
  RewriteOptions chosen = RewriteOptions::to(options.level("to"));
  chosen.ending = options.choice("ending", {"keep", "plain", "polite"}, chosen.ending);
  chosen.honorifics = options.choice("honorifics", {"keep", "remove", "add"}, chosen.honorifics);
  chosen.plain = options.choice("plain", {"fitting", "written", "spoken"}, chosen.plain);
  chosen.actor = options.choice("actor", {"unknown", "speaker", "addressee"}, chosen.actor);
  chosen.reword = options.flag("reword");
  chosen.honor = options.texts("honor");
  return chosen;
}

TranslateOptions translate_options(Options& options) {
  return {options.level("formality"), options.number("beam", TranslateOptions().beam),
          options.choice("control", {"full", "tag"}, Control::full), options.texts("ignore_tags")};
}

CheckOptions check_options(Options& options) {
  return {.language = options.text("lang"),
          .expect = options.level("expect"),
          .encoding = options.text("encoding", "UTF-8")};
}

}  // namespace teinei::api
