#pragma once

#include <map>
#include <string>
#include <vector>

#include "text/records.h"

namespace teinei::audit {

/// Finds a study's fields in users' files, under their usual names or those that the user gives.
class Columns {
 public:
  /// `named` maps a field, such as "text", to the user's column.
  explicit Columns(const std::map<std::string, std::string>& named = {});

  [[nodiscard]] const std::vector<std::string>& names(const std::string& field) const {
    return names_.at(field);
  }
  [[nodiscard]] bool has(const text::Record& record, const std::string& field) const {
    return record.find(names(field)) != nullptr;
  }
  /// As it stands; empty if there is no such column.
  [[nodiscard]] std::string raw(const text::Record& record, const std::string& field) const;
  /// Trimmed, or `fallback` for an empty one.
  [[nodiscard]] std::string value(const text::Record& record, const std::string& field,
                                  const std::string& fallback = "") const;
  /// Throws if a column that the user named is in no record.
  void require_named(const std::vector<text::Record>& records, const std::string& file) const;

  /// These throw an Error, without a place, for a value that is none.
  [[nodiscard]] std::string language(const text::Record& record, const std::string& fallback) const;
  [[nodiscard]] std::string prompt_register(const text::Record& record) const;

 private:
  std::map<std::string, std::vector<std::string>> names_;
  std::vector<std::string> named_;
};

}  // namespace teinei::audit
