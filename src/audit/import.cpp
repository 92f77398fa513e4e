#include "audit/import.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "audit/columns.h"
#include "audit/labeller.h"
#include "audit/study.h"
#include "parallel/workers.h"
#include "teinei/error.h"
#include "text/unicode.h"

namespace teinei::audit {
namespace {
namespace fs = std::filesystem;

class FileReader {
 public:
  FileReader(const std::string& path, const ImportOptions& options,
             const std::map<std::string, std::string>& known_languages)
      : path_(path),
        stem_(fs::path(path).stem()),
        options_(options),
        columns_(options.columns),
        known_languages_(known_languages) {}

  void read(std::vector<Generation>& rows) {
    std::vector<std::string> marks = columns_.names("text");
    marks.push_back(columns_.names("key").front());
    const auto records = text::read_records(path_, options_.encoding, marks);
    if (records.empty()) throw Error(path_, "it has no rows; check the file");
    columns_.require_named(records, path_);
    for (const text::Record& record : records) {
      try {
        rows.push_back(read(record));
      } catch (const Error& error) {
        throw Error(path_, record.line, error.what());
      }
    }
  }

 private:
  Generation read(const text::Record& record) {
    Generation row{.key = text::ascii_lower(columns_.value(record, "key"))};
    const std::string annotator = columns_.value(
        record, "annotator", options_.annotator.empty() ? stem_ : options_.annotator);
    if (const auto known = known_languages_.find(row.key); known != known_languages_.end()) {
      row.language = known->second;
    } else if (columns_.has(record, "key") && !columns_.has(record, "model")) {
      throw Error(
          "the study has no generation with this key; import a blind sheet into the study that it "
          "came from");
    } else {
      read_generation(record, annotator, row);
    }
    const std::string label = checked_label(columns_.value(record, "label"), row.language);
    if (!label.empty()) row.votes.push_back({annotator, label});
    return row;
  }

  void read_generation(const text::Record& record, const std::string& annotator, Generation& row) {
    if (!columns_.has(record, "text"))
      throw Error("the generation is missing; name its field with --column text=NAME");
    row.text = columns_.raw(record, "text");
    row.prompt = columns_.raw(record, "prompt");
    row.language = columns_.language(record, options_.language);
    row.prompt_register = columns_.prompt_register(record);
    row.automatic = checked_label(columns_.value(record, "automatic"), row.language);
    row.model = columns_.value(record, "model", options_.model.empty() ? stem_ : options_.model);
    // Spreadsheets write 3.0 as 3 or 3,0.
    if (const std::string size = text::replace_all(columns_.value(record, "size"), ",", ".");
        !size.empty()) {
      row.model += fmt::format("-{}{}B", size, size.find('.') == std::string::npos ? ".0" : "");
    }
    if (!row.key.empty()) return;
    // The same text again is another sample, unless another annotator gives it.
    row.set_key(row.text);
    row.set_key(fmt::format("{} {}", repeats_[row.key + annotator]++, row.text));
  }

  std::string path_;
  std::string stem_;
  const ImportOptions& options_;
  Columns columns_;
  const std::map<std::string, std::string>& known_languages_;
  std::map<std::string, int> repeats_;
};

}  // namespace

Imported import_files(const fs::path& study_path, const std::vector<std::string>& paths,
                      const ImportOptions& options) {
  std::map<std::string, std::string> known;
  if (fs::exists(study_path)) {
    for (const Generation& generation : Study(study_path, Study::Missing::create).generations())
      known[generation.key] = generation.language;
  }
  std::vector<Generation> rows;
  for (const std::string& path : paths) FileReader(path, options, known).read(rows);
  const Labeller labeller;
  parallel::for_each_index(rows.size(), options.threads, [&](std::size_t i) {
    if (rows[i].automatic.empty() && !known.contains(rows[i].key))
      rows[i].automatic = labeller.label(rows[i]);
  });

  Imported imported;
  std::set<std::string_view> seen;
  Study study(study_path, Study::Missing::create);
  study.transact([&] {
    for (const Generation& row : rows) {
      if (seen.insert(row.key).second) ++(study.add(row) ? imported.generations : imported.known);
      for (const Vote& vote : row.votes) study.vote(row.key, vote);
      imported.labels += row.votes.size();
    }
  });
  return imported;
}

}  // namespace teinei::audit
