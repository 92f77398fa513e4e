#pragma once

#include <string_view>
#include <vector>

namespace teinei::text {

/// A file under data/ or web/, as the build embedded it. Empty if there is none.
std::string_view embedded_file(std::string_view name);

using Row = std::vector<std::string_view>;

/// The rows of an embedded tab-separated table, padded to `columns`. "#" starts a comment line, and
/// "-" stands for an empty cell.
std::vector<Row> read_table(std::string_view name, std::size_t columns);

}  // namespace teinei::text
