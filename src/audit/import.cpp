#include "audit/import.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "audit/columns.h"
#include "audit/labeller.h"
#include "audit/study.h"
#include "parallel/workers.h"
#include "teinei/error.h"
#include "text/table.h"
#include "text/unicode.h"

namespace teinei::audit {
namespace {
namespace fs = std::filesystem;

/// What the study holds, and the labels that the files read so far will add.
struct Known {
  std::map<std::string, Generation> by_key;
  std::set<std::string, std::less<>> texts;
  std::map<std::pair<std::string, std::string>, std::string> labels;

  explicit Known(const fs::path& study) {
    if (!fs::exists(study)) return;
    for (Generation& one : Study(study, Study::Missing::create).generations()) {
      texts.emplace(comparable(one.text));
      for (const Vote& vote : one.votes) labels[{one.key, vote.annotator}] = vote.label;
      by_key[one.key] = std::move(one);
    }
  }

  static std::string comparable(std::string_view text) {
    return text::replace_all(text::trim(text), "\r\n", "\n");
  }
};

class FileReader {
 public:
  FileReader(const std::string& path, const ImportOptions& options, Known& known)
      : path_(path),
        stem_(fs::path(path).stem()),
        options_(options),
        columns_(options.columns),
        known_(known) {}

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
        // A spreadsheet shows rows, and a cell may hold many lines.
        const std::string key = columns_.value(record, "key");
        throw Error(path_, record.line,
                    (key.empty() ? "" : text::printable(key) + ": ") + error.what());
      }
    }
    require_whole_sheet(records.front(), std::span(rows).last(records.size()));
  }

 private:
  void require_whole_sheet(const text::Record& first, std::span<const Generation> rows) const {
    if (columns_.has(first, "model") || columns_.has(first, "prompt") || !options_.model.empty())
      return;
    if (columns_.has(first, "key")) {
      if (std::ranges::all_of(rows, [](const Generation& row) { return row.votes.empty(); }))
        throw Error(path_, "it holds no labels; fill in `label`, or pass --column label=NAME");
    } else if (std::ranges::all_of(rows, [&](const Generation& row) {
                 return !known_.by_key.contains(row.key) &&
                        known_.texts.contains(Known::comparable(row.text));
               })) {
      throw Error(path_,
                  "the study has all of its texts; restore the column generation_key, or "
                  "pass --model if another model wrote them");
    }
  }

  Generation read(const text::Record& record) {
    Generation row{.key = text::ascii_lower(columns_.value(record, "key"))};
    const std::string annotator = columns_.value(
        record, "annotator", options_.annotator.empty() ? stem_ : options_.annotator);
    if (const auto known = known_.by_key.find(row.key); known != known_.by_key.end()) {
      row.language = known->second.language;
      // A spreadsheet may alter a text, but not into another of the study's.
      const std::string shown = Known::comparable(columns_.raw(record, "text"));
      if (!shown.empty() && shown != Known::comparable(known->second.text) &&
          known_.texts.contains(shown))
        throw Error("the text belongs to another key; undo any sorting that left out a column");
    } else if (columns_.has(record, "key") && !columns_.has(record, "model")) {
      throw Error(
          "the study has no generation with this key; import a blind sheet into the study that it "
          "came from");
    } else {
      read_generation(record, annotator, row);
    }
    const std::string label = checked_label(columns_.value(record, "label"), row.language);
    if (label.empty()) return row;
    const std::string earlier = std::exchange(known_.labels[{row.key, annotator}], label);
    if (!earlier.empty() && earlier != label && options_.annotator.empty() &&
        columns_.value(record, "annotator").empty()) {
      throw Error(
          fmt::format("a file named '{}' has labelled it otherwise; pass --annotator with a "
                      "new name to keep both labels, or with that one to replace it",
                      stem_));
    }
    row.votes.push_back({annotator, label});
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
  Known& known_;
  std::map<std::string, int> repeats_;
};

}  // namespace

Imported import_files(const fs::path& study_path, const std::vector<std::string>& paths,
                      const ImportOptions& options) {
  Known known(study_path);
  std::vector<Generation> rows;
  for (const std::string& path : paths) FileReader(path, options, known).read(rows);
  const Labeller labeller;
  parallel::for_each_index(rows.size(), options.threads, [&](std::size_t i) {
    if (rows[i].automatic.empty() && !known.by_key.contains(rows[i].key))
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
