#pragma once

#include <string>
#include <vector>

#include "formats/document.h"
#include "teinei/translate.h"

namespace teinei::translate {

struct FilledCatalogue {
  struct Entry {
    std::size_t line = 0;
    std::string key;
    /// Nothing if the entry has no English text.
    std::optional<Translation> translation;

    [[nodiscard]] bool is_written() const { return translation && translation->doubts.empty(); }
  };
  /// The whole file.
  std::string bytes;
  Label level = Label::neutral;
  std::vector<Entry> entries;
};

/// Translates a catalogue's empty entries, and marks them for review where the format can. A
/// doubtful translation is left out. Without a level in `options`, it takes the file's own.
FilledCatalogue fill_catalogue(const formats::Document& document, const Translator& translator,
                               TranslateOptions options);

}  // namespace teinei::translate
