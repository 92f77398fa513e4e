#pragma once

#include <bitset>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "text/data_table.h"

namespace teinei::text {

using Classes = std::bitset<192>;

/// Sorts words into named classes, by the rows of a language's file. docs/architecture.md gives the
/// format.
class Lexicon {
 public:
  /// Takes in a `words`, `suffix`, `clitic`, `forms` or `verbs` row.
  void add(const Row& row);
  void add_word(std::string_view word, const Classes& classes);
  /// The class is made if it is new.
  Classes named(std::string_view name);

  /// Of a word as `WordReader` folds it.
  [[nodiscard]] Classes classify(std::string_view word) const;

 private:
  struct Entry {
    Classes as_word;
    Classes as_suffix;
    Classes as_clitic;
  };
  struct Ending {
    std::size_t stem;
    std::string_view text;
    Classes classes;
  };

  void add_suffix(std::string_view suffix, const Classes& classes);
  void add_verb(std::string_view stems, const std::vector<Ending>& paradigm);
  [[nodiscard]] Classes classify_host(std::string_view host, int clitics_left) const;

  std::map<std::string, std::size_t, std::less<>> names_;
  std::map<std::string_view, std::vector<Ending>> paradigms_;
  /// Under a hash taken from the last byte back, so that one pass finds a word and its suffixes.
  std::unordered_map<std::uint64_t, Entry> entries_;
  std::size_t longest_suffix_ = 0;
  std::vector<std::string_view> clitics_;
};

}  // namespace teinei::text
