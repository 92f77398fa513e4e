#include "check/policy.h"

#include <fmt/core.h>
#include <fnmatch.h>
#include <toml++/toml.h>

#include <algorithm>

#include "formats/locales.h"
#include "teinei/error.h"
#include "text/unicode.h"

namespace teinei::checking {
namespace {
namespace fs = std::filesystem;

[[noreturn]] void refuse(const toml::node& node, const std::string& problem) {
  throw Error(*node.source().path, node.source().begin.line, problem + "; see docs/checking.md");
}

std::string string_of(const toml::node& node) {
  if (!node.is_string()) refuse(node, "a string is due here");
  return node.as_string()->get();
}

const toml::array& array_of(const toml::node& node) {
  if (!node.is_array()) refuse(node, "a list is due here");
  return *node.as_array();
}

const toml::table& table_of(const toml::node& node) {
  if (!node.is_table()) refuse(node, "a table is due here");
  return *node.as_table();
}

Label level_of(const toml::node& node) {
  const Label level = parse_label(text::ascii_lower(string_of(node))).value_or(Label::neutral);
  if (level == Label::neutral) refuse(node, "the level must be informal, polite or formal");
  return level;
}

std::string locale_of(std::string_view name, const toml::node& node) {
  if (name == "exclude" || name == "ignore_keys")
    refuse(node, fmt::format("{} belongs above the first [table]", name));
  if (!formats::is_known_locale(name))
    refuse(node, fmt::format("'{}' is no supported locale", name));
  // Projects name these with and without their only region.
  const std::string locale = formats::canonical_locale(name);
  return locale == "ja-jp" || locale == "ko-kr" ? locale.substr(0, 2) : locale;
}

std::string glob_of(const toml::node& node) {
  const std::string glob = string_of(node);
  if (const std::size_t brace = glob.find('{'); glob.find(',', brace) != std::string::npos)
    refuse(node, "a path takes no {a,b}, so write one for each");
  return glob.substr(glob.starts_with("./") ? 2 : glob.starts_with('/') ? 1 : 0);
}

formats::Part part_of(const toml::node& node) {
  const auto* const name = std::ranges::find(formats::kPartNames, string_of(node));
  if (name == formats::kPartNames.end())
    refuse(node, "the part must be string, body, heading, list, table or subtitle");
  return static_cast<formats::Part>(name - formats::kPartNames.begin());
}

toml::table parse(const fs::path& path) {
  const text::TextFile file(path, text::read_bytes(path), "UTF-8");
  try {
    return toml::parse(file.text(), path.string());
  } catch (const toml::parse_error& error) {
    throw Error(path, error.source().begin.line,
                std::string(error.description()) + "; mend the TOML");
  }
}

}  // namespace

Policy::Policy(const fs::path& config)
    : folder_(fs::absolute(config).lexically_normal().parent_path()) {
  const auto read_rule = [](const toml::node& node) {
    Rule rule;
    for (const auto& [key, value] : table_of(node)) {
      if (key == "path")
        rule.path = glob_of(value);
      else if (key == "locale")
        rule.locale = locale_of(string_of(value), value);
      else if (key == "part")
        rule.part = part_of(value);
      else if (key == "expect")
        rule.level = level_of(value);
      else
        refuse(value, fmt::format("a policy has no setting '{}'", key.str()));
    }
    if (rule.level == Label::neutral) refuse(node, "the policy lacks its expect");
    return rule;
  };
  // Keys come in alphabetical order, so de is followed by de_DE, and [expect] by [[policy]].
  for (const auto& [key, value] : parse(config)) {
    if (key == "exclude") {
      for (const toml::node& item : array_of(value)) excluded_.push_back(glob_of(item));
    } else if (key == "ignore_keys") {
      for (const toml::node& item : array_of(value)) ignored_keys_.push_back(string_of(item));
    } else if (key == "expect") {
      for (const auto& [locale, level] : table_of(value))
        rules_.push_back({.locale = locale_of(locale, level), .level = level_of(level)});
    } else if (key == "policy") {
      for (const toml::node& item : array_of(value)) rules_.push_back(read_rule(item));
    } else {
      refuse(value, fmt::format("there is no setting '{}'", key.str()));
    }
  }
}

fs::path Policy::find(const fs::path& path) {
  for (fs::path folder = fs::absolute(path).lexically_normal();; folder = folder.parent_path()) {
    if (fs::is_regular_file(folder / ".teinei.toml")) return folder / ".teinei.toml";
    if (folder == folder.root_path() || fs::exists(folder / ".git")) return {};
  }
}

bool Policy::path_matches(const std::string& pattern, const std::string& file) const {
  const std::string relative = fs::absolute(file).lexically_normal().lexically_relative(folder_);
  // A star crosses folders, so **/ need only be able to match nothing.
  const std::string glob =
      text::replace_all(pattern.ends_with('/') ? pattern + "*" : pattern, "**/", "*");
  return fnmatch(glob.c_str(), relative.c_str(), FNM_LEADING_DIR) == 0;
}

bool Policy::excludes(const std::string& file) const {
  return std::ranges::any_of(
      excluded_, [&](const std::string& pattern) { return path_matches(pattern, file); });
}

bool Policy::ignores(const std::string& key) const {
  return std::ranges::any_of(ignored_keys_, [&](const std::string& pattern) {
    return pattern == key || fnmatch(pattern.c_str(), key.c_str(), 0) == 0;
  });
}

Label Policy::expected(const std::string& file, const std::string& locale,
                       formats::Part part) const {
  const auto last = std::find_if(rules_.rbegin(), rules_.rend(), [&](const Rule& rule) {
    return (rule.locale.empty() || (locale + "-").starts_with(rule.locale + "-")) &&
           rule.part.value_or(part) == part && (rule.path.empty() || path_matches(rule.path, file));
  });
  return last != rules_.rend() ? last->level : Label::neutral;
}

}  // namespace teinei::checking
