#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "check/policy.h"
#include "check/units.h"
#include "formats/locales.h"
#include "teinei/check.h"

namespace teinei::checking {

/// A segment in a language with an address scale.
struct Entry {
  const formats::Segment* segment = nullptr;
  const Language* language = nullptr;
  /// Canonical.
  std::string locale;
  std::string_view source;
  std::vector<Unit> units;
};

/// A file to check.
struct Source {
  std::string path;
  /// Named by the user, not met in a folder: it must be readable, and in a supported language.
  bool named = false;
  std::shared_ptr<const Policy> policy;
  formats::PathLocale place;
  std::optional<formats::Document> document;
  /// The English file beside it, by key.
  std::map<std::string, std::string> originals;
  std::vector<Entry> entries;
  std::optional<Error> error;
  /// Why a file that may be no translation could not be read.
  std::string skipped;
};

/// The files that `paths` name or hold, each once.
std::vector<Source> list_sources(const std::vector<std::string>& paths,
                                 const CheckOptions& options);

/// Parses the file and settles each segment's language. With `bytes`, nothing is read from the
/// disk.
void load(Source& source, const CheckOptions& options,
          std::optional<std::string> bytes = std::nullopt);

}  // namespace teinei::checking
