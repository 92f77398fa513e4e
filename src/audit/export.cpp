#include "audit/export.h"

#include <algorithm>
#include <set>

#include "audit/columns.h"
#include "detect/languages.h"
#include "teinei/error.h"
#include "text/table.h"
#include "text/unicode.h"

namespace teinei::audit {

std::string export_study(const Study& study, const ExportOptions& options) {
  std::vector<Generation> generations = study.generations();
  if (!options.language.empty()) {
    const std::string_view tag = require_language(options.language).tag;
    std::erase_if(generations,
                  [&](const Generation& generation) { return generation.language != tag; });
  }
  if (options.sample > 0 && options.sample < generations.size()) generations.resize(options.sample);

  text::Table table{{"generation_key", "language", "text", "label", "annotator"}};
  if (!options.blind)
    table.header.insert(table.header.end(), {"automatic", "model", "register", "prompt"});
  for (const Generation& one : generations) {
    for (const Vote& vote : options.blind || one.votes.empty() ? std::vector<Vote>(1) : one.votes) {
      table.rows.push_back({one.key, one.language, one.text, vote.label, vote.annotator,
                            one.automatic, one.model, one.prompt_register, one.prompt});
      table.rows.back().resize(table.header.size());
    }
  }
  // Without a byte order mark, Excel reads UTF-8 as the system's code page.
  return options.format == "jsonl" ? table.json_lines()
                                   : (options.blind ? "\uFEFF" : "") + table.csv();
}

std::size_t count_unsaved_labels(const Study& study, const std::string& path) {
  std::set<std::pair<std::string, std::string>> saved;
  for (const Generation& one : study.generations()) {
    for (const Vote& vote : one.votes) saved.emplace(one.key, vote.label);
  }
  const Columns columns;
  try {
    // Latin-1 reads any bytes, and keys and labels are ASCII.
    return std::ranges::count_if(
        text::read_records(path, "ISO-8859-1", columns.names("key")),
        [&](const text::Record& record) {
          const std::string label = text::ascii_lower(columns.value(record, "label"));
          return !label.empty() &&
                 !saved.contains({text::ascii_lower(columns.value(record, "key")), label});
        });
  } catch (const Error&) {
    return 0;
  }
}

}  // namespace teinei::audit
