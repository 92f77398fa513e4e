#include "audit/columns.h"

#include <fmt/format.h>

#include <algorithm>

#include "detect/languages.h"
#include "teinei/error.h"
#include "text/unicode.h"

namespace teinei::audit {

Columns::Columns(const std::map<std::string, std::string>& named)
    : names_{{"key", {"generation_key"}},
             {"text",
              {"text", "prediction", "generation", "response", "output", "completion", "answer"}},
             {"prompt", {"prompt", "input", "question"}},
             {"register", {"prompt_formality", "register", "prompt_register"}},
             {"language", {"language", "lang", "locale"}},
             {"model", {"model"}},
             {"size", {"size(b)"}},
             {"label", {"label", "formality"}},
             {"annotator", {"annotator"}},
             {"automatic", {"automatic"}}} {
  for (const auto& [field, column] : named) {
    if (!names_.contains(field)) {
      throw Error(fmt::format(
          "'{}' is no field; choose text, prompt, register, language, model, label or annotator",
          field));
    }
    names_[field] = {named_.emplace_back(text::ascii_lower(column))};
  }
}

std::string Columns::raw(const text::Record& record, const std::string& field) const {
  const std::string* found = record.find(names(field));
  return found != nullptr ? *found : "";
}

std::string Columns::value(const text::Record& record, const std::string& field,
                           const std::string& fallback) const {
  const std::string trimmed(text::trim(raw(record, field)));
  return trimmed.empty() ? fallback : trimmed;
}

void Columns::require_named(const std::vector<text::Record>& records,
                            const std::string& file) const {
  for (const std::string& column : named_) {
    if (std::ranges::none_of(
            records, [&](const text::Record& record) { return record.fields.contains(column); })) {
      throw Error(file, fmt::format("it has no column '{}'; check --column", column));
    }
  }
}

std::string Columns::language(const text::Record& record, const std::string& fallback) const {
  const std::string given = value(record, "language", fallback);
  if (given.empty()) throw Error("no language is given; add a column `language`, or pass --lang");
  for (const Language& language : languages()) {
    if (text::ascii_lower(language.name) == text::ascii_lower(given))
      return std::string(language.tag);
  }
  return std::string(require_language(given).tag);
}

std::string Columns::prompt_register(const text::Record& record) const {
  std::string name = text::ascii_lower(value(record, "register", "neutral"));
  if (name != "neutral" && name != "formal" && name != "informal") {
    throw Error(
        fmt::format("'{}' is no prompt's register; write neutral, formal or informal", name));
  }
  return name;
}

}  // namespace teinei::audit
