#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "teinei/error.h"
#include "teinei/label.h"

namespace teinei {

struct CheckOptions {
  /// Overrides the language of every file that holds only one.
  std::string language;
  /// `neutral` takes the level from `.teinei.toml`, else from what most of a locale's strings do.
  Label expect = Label::neutral;
  /// Empty to look for `.teinei.toml` in the folders above each path.
  std::string config;
  /// A file of `write_baseline`, whose findings are left out.
  std::string baseline;
  /// Whether to work out `CheckReport::fixes`. No file is written.
  bool fix = false;
  /// Of files that neither have a byte order mark nor state their own.
  std::string encoding = "UTF-8";
  /// 0 means every core available.
  int threads = 0;
};

/// A string, or a sentence of a document, in the wrong register.
struct Finding {
  std::string file;
  /// Of the first deciding word. Both count from 1, the column in code points.
  std::size_t line = 0;
  std::size_t column = 0;
  std::string key;
  std::string locale;
  /// The string or the sentence, without the format's escapes.
  std::string text;
  std::vector<std::string> words;
  Label expected = Label::neutral;
  Label found = Label::neutral;
  /// `text` in the expected register, where that is safe.
  std::optional<std::string> suggestion;
  /// Whether one of `CheckReport::fixes` mends it.
  bool fixed = false;
};

struct Fix {
  std::string file;
  /// The whole file as it was read and as it should be, in its own encoding.
  std::string bytes_before;
  std::string bytes;
  /// A unified diff, in UTF-8.
  std::string diff;
};

struct CheckReport {
  std::vector<Finding> findings;
  std::vector<Fix> fixes;
  /// Files that could not be read. The others are still checked.
  std::vector<Error> errors;
  /// Locales that mix registers too evenly, or too thinly, for a verdict.
  std::vector<std::string> notices;
  std::size_t files = 0;
  std::size_t strings = 0;
};

/// Checks translation files and documents. Folders are walked as git would walk them.
///
///     for (const auto& finding : teinei::check({"locales"}).findings) std::cout << finding.key;
CheckReport check(const std::vector<std::string>& paths, const CheckOptions& options = {});

/// Checks one file's bytes, and reads nothing from the disk. `name` gives its format and perhaps
/// its locale.
CheckReport check_bytes(const std::string& name, std::string bytes,
                        const CheckOptions& options = {});

/// Replaces the file at once, unless it has changed since it was checked.
void apply(const Fix& fix);

/// Applies every fix, and takes what they mended out of the findings. A file that cannot be
/// replaced joins the errors. Returns the number of findings mended.
std::size_t apply_fixes(CheckReport& report);

void write_baseline(const std::vector<Finding>& findings, const std::string& path);

}  // namespace teinei
