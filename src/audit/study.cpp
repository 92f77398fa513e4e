#include "audit/study.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/core.h>

#include "teinei/error.h"

namespace teinei::audit {
namespace {

constexpr int kApplicationId = 0x5465694e;
constexpr int kFormatVersion = 1;
constexpr int kBusyMilliseconds = 30000;
constexpr const char* kSchema = R"(
  CREATE TABLE runs (model TEXT PRIMARY KEY, protocol TEXT NOT NULL, notes TEXT NOT NULL,
                     planned INTEGER NOT NULL);
  CREATE TABLE generations (key TEXT PRIMARY KEY, model TEXT NOT NULL, language TEXT NOT NULL,
                            register TEXT NOT NULL, prompt TEXT NOT NULL, text TEXT NOT NULL,
                            tokens INTEGER NOT NULL, automatic TEXT NOT NULL);
  CREATE TABLE labels (key TEXT NOT NULL REFERENCES generations, annotator TEXT NOT NULL,
                       label TEXT NOT NULL, PRIMARY KEY (key, annotator));)";

template <class... Values>
int execute(const SQLite::Database& database, const char* sql, const Values&... values) {
  SQLite::Statement statement(database, sql);
  SQLite::bind(statement, values...);
  return statement.exec();
}

}  // namespace

template <class Work>
auto Study::guarded(Work work) const {
  try {
    return work();
  } catch (const SQLite::Exception& error) {
    throw Error(name_, fmt::format("cannot use it as a study: {}", error.what()));
  }
}

Study::Study(const std::filesystem::path& path, Missing missing) : name_(path.string()) {
  if (missing == Missing::fail && !std::filesystem::exists(path)) {
    throw Error(name_, "no such study; `teinei audit run` or `teinei audit import` makes one");
  }
  guarded([&] {
    // An absolute path is never one of SQLite's special names.
    database_ = std::make_unique<SQLite::Database>(std::filesystem::absolute(path).string(),
                                                   SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE,
                                                   kBusyMilliseconds);
    const auto number = [&](const char* query) { return database_->execAndGet(query).getInt(); };
    const auto is_new = [&] { return number("SELECT count(*) FROM sqlite_master") == 0; };
    if (missing == Missing::create && is_new()) {
      transact([&] {
        if (!is_new()) return;
        database_->exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}",
                                    kApplicationId, kFormatVersion, kSchema));
      });
    }
    if (number("PRAGMA application_id") != kApplicationId)
      throw Error(name_, "it is no Teinei study; give another file");
    if (number("PRAGMA user_version") > kFormatVersion)
      throw Error(name_, "a newer Teinei wrote this study; upgrade Teinei");
    database_->exec("PRAGMA foreign_keys = ON");
  });
}

Study::~Study() = default;

void Study::transact(const std::function<void()>& changes) {
  guarded([&] {
    SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
    changes();
    transaction.commit();
  });
}

bool Study::add(const Generation& generation) {
  return guarded([&] {
    return execute(*database_, "INSERT OR IGNORE INTO generations VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                   generation.key, generation.model, generation.language,
                   generation.prompt_register, generation.prompt, generation.text,
                   generation.tokens, generation.automatic) > 0;
  });
}

std::vector<Generation> Study::generations() const {
  return guarded([&] {
    std::vector<Generation> found;
    SQLite::Statement rows(
        *database_,
        "SELECT key, model, language, register, prompt, text, tokens, automatic, annotator, label "
        "FROM generations LEFT JOIN labels USING (key) ORDER BY key, labels.rowid");
    const auto cell = [&](int column) { return rows.getColumn(column).getString(); };
    while (rows.executeStep()) {
      if (found.empty() || found.back().key != cell(0)) {
        found.push_back({cell(0), cell(1), cell(2), cell(3), cell(4), cell(5),
                         rows.getColumn(6).getInt(), cell(7)});
      }
      if (!rows.isColumnNull(9)) found.back().votes.push_back({cell(8), cell(9)});
    }
    return found;
  });
}

void Study::set_automatic(const std::string& key, std::string_view label) {
  guarded([&] {
    execute(*database_, "UPDATE generations SET automatic = ? WHERE key = ?", std::string(label),
            key);
  });
}

void Study::vote(const std::string& key, const Vote& vote) {
  guarded([&] {
    if (vote.label.empty())
      return execute(*database_, "DELETE FROM labels WHERE key = ? AND annotator = ?", key,
                     vote.annotator);
    return execute(
        *database_,
        "INSERT INTO labels VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET label = excluded.label", key,
        vote.annotator, vote.label);
  });
}

std::map<std::string, Run> Study::runs() const {
  return guarded([&] {
    std::map<std::string, Run> found;
    for (SQLite::Statement rows(*database_, "SELECT model, protocol, notes, planned FROM runs");
         rows.executeStep();) {
      found[rows.getColumn(0).getString()] = {rows.getColumn(1).getString(),
                                              rows.getColumn(2).getString(),
                                              rows.getColumn(3).getUInt()};
    }
    return found;
  });
}

void Study::set_run(const std::string& model, const Run& run) {
  guarded([&] {
    execute(*database_, "INSERT OR REPLACE INTO runs VALUES (?, ?, ?, ?)", model, run.protocol,
            run.notes, static_cast<std::int64_t>(run.planned));
  });
}

}  // namespace teinei::audit
