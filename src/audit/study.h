#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "audit/generation.h"

namespace SQLite {
class Database;
}

namespace teinei::audit {

/// How one model's generations were made.
struct Run {
  /// What decides the generations, as JSON. A run resumes only with the same.
  std::string protocol;
  /// Where the server fell short of it, a line each.
  std::string notes;
  std::size_t planned = 0;
};

/// One SQLite file with a study's settings, prompts, generations and labels. Each change is on the
/// disk when its call returns. For one thread at a time; several processes may share the file.
class Study {
 public:
  enum class Missing : std::uint8_t { fail, create };
  explicit Study(const std::filesystem::path& path, Missing missing = Missing::fail);
  ~Study();

  /// All of `changes` or none of them.
  void transact(const std::function<void()>& changes);

  /// False if its key is there already. Its votes are not stored.
  bool add(const Generation& generation);
  /// In the order of their keys.
  [[nodiscard]] std::vector<Generation> generations() const;

  void set_automatic(const std::string& key, std::string_view label);
  /// Replaces the annotator's earlier vote; an empty label only removes it.
  void vote(const std::string& key, const Vote& vote);

  [[nodiscard]] std::map<std::string, Run> runs() const;
  void set_run(const std::string& model, const Run& run);

  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  /// Gives SQLite's errors the file's name.
  template <class Work>
  auto guarded(Work work) const;

  std::string name_;
  std::unique_ptr<SQLite::Database> database_;
};

}  // namespace teinei::audit
