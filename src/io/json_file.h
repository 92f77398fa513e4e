#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>

#include "io/mapped_file.h"
#include "teinei/error.h"

namespace teinei::io {

/// A discarded value if the text is malformed, or nested so deep that copying it could overflow the
/// stack.
inline nlohmann::json parse_json(std::string_view text) {
  constexpr int kMaxDepth = 200;
  try {
    return nlohmann::json::parse(
        text,
        [](int depth, auto /*event*/, auto& /*value*/) {
          return depth <= kMaxDepth ? true : throw std::length_error("too deep");
        },
        false);
  } catch (const std::length_error&) {
    return nlohmann::json::value_t::discarded;
  }
}

/// Parses a JSON file and returns `interpret` of it. Bad syntax, and a missing or mistyped field
/// inside `interpret`, become an Error that ends with `remedy`.
template <class Interpret>
auto read_json(const std::filesystem::path& path, const std::string& remedy, Interpret interpret) {
  const MappedFile file(path, remedy);
  try {
    return interpret(nlohmann::json::parse(file.bytes()));
  } catch (const nlohmann::json::exception& error) {
    const std::string cause = error.what();
    throw Error(path.string(), cause.substr(cause.find("] ") + 2) + "; " + remedy);
  }
}

}  // namespace teinei::io
