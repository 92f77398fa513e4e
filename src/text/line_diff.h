#pragma once

#include <string>
#include <string_view>

namespace teinei::text {

/// The two lines that start a file's unified diff.
std::string diff_header(std::string_view file);

/// A hunk without context that changes line `number`. The lines come with their ends.
std::string diff_hunk(std::size_t number, std::string_view before, std::string_view after);

/// The whole diff of two texts that have the same line breaks; empty if they are equal.
std::string diff_lines(std::string_view file, std::string_view before, std::string_view after);

}  // namespace teinei::text
