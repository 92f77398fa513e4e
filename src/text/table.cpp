#include "text/table.h"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "text/csv.h"
#include "text/unicode.h"

namespace teinei::text {
namespace {

std::vector<std::string> strings_of(const std::vector<Table::Cell>& row) {
  std::vector<std::string> cells;
  for (const Table::Cell& cell : row) {
    const auto* number = std::get_if<Table::Number>(&cell);
    if (number == nullptr) {
      cells.push_back(std::get<std::string>(cell));
    } else {
      cells.push_back(
          std::isnan(number->value) ? "" : fmt::format("{:.{}f}", number->value, number->decimals));
    }
  }
  return cells;
}

std::vector<std::string> objects_of(const Table& table) {
  std::vector<std::string> objects;
  for (const auto& row : table.rows) {
    nlohmann::ordered_json object;
    for (std::size_t i = 0; i < row.size(); ++i) {
      auto& field = object[table.header[i]];
      if (const auto* number = std::get_if<Table::Number>(&row[i])) {
        field = number->decimals == 0 ? nlohmann::ordered_json(std::llround(number->value))
                                      : nlohmann::ordered_json(number->value);
      } else {
        field = std::get<std::string>(row[i]);
      }
    }
    objects.push_back(object.dump());
  }
  return objects;
}

bool is_numeric(const Table& table, std::size_t column) {
  return !table.rows.empty() && std::holds_alternative<Table::Number>(table.rows[0][column]);
}

}  // namespace

std::string Table::csv() const {
  std::string out = csv_row(header);
  for (const auto& row : rows) out += csv_row(strings_of(row));
  return out;
}

std::string Table::json_lines() const {
  return rows.empty() ? "" : fmt::format("{}\n", fmt::join(objects_of(*this), "\n"));
}

std::string Table::json_array() const {
  return fmt::format("[{}]", fmt::join(objects_of(*this), ","));
}

std::string Table::aligned() const {
  std::vector<std::vector<std::string>> lines{header};
  for (const auto& row : rows) lines.push_back(strings_of(row));
  std::vector<std::size_t> widths(header.size());
  for (const auto& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i)
      widths[i] = std::max(widths[i], count_code_points(line[i]));
  }
  std::string out;
  for (const auto& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      out += fmt::format(fmt::runtime(is_numeric(*this, i) ? "{:>{}}  " : "{:<{}}  "),
                         printable(line[i]), widths[i]);
    }
    out.resize(out.find_last_not_of(' ') + 1);
    out += '\n';
  }
  return out;
}

std::string Table::html() const {
  const auto row_of = [&](const std::vector<std::string>& cells, std::string_view tag) {
    std::string out = "<tr>";
    for (std::size_t i = 0; i < cells.size(); ++i) {
      out += fmt::format("<{0}{1}>{2}</{0}>", tag, is_numeric(*this, i) ? " class=number" : "",
                         escape_html(tag == "th" ? replace_all(cells[i], "_", " ") : cells[i]));
    }
    return out + "</tr>\n";
  };
  std::string out = "<div class=scroll><table>\n" + row_of(header, "th");
  for (const auto& row : rows) out += row_of(strings_of(row), "td");
  return out + "</table></div>\n";
}

std::string escape_html(std::string_view text) {
  std::string out;
  for (const char c : text) {
    out += std::string_view("&<>\"'").find(c) == std::string_view::npos
               ? std::string(1, c)
               : fmt::format("&#{};", static_cast<int>(c));
  }
  return out;
}

std::string printable(std::string text) {
  std::erase_if(text, [](unsigned char c) { return c < ' ' || c == 0x7f; });
  return text;
}

}  // namespace teinei::text
