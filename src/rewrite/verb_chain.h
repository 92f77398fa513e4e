#pragma once

#include <span>

#include "rewrite/draft.h"

namespace teinei::rewriting {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words);

/// A verb with its auxiliaries, such as 読んでいました. Each change returns whether it was safe.
class VerbChain {
 public:
  VerbChain(const Sentence& sentence, std::span<Draft> chain)
      : sentence_(sentence), chain_(chain) {}

 protected:
  /// The first verb with its noun, if it is する, and the token where that starts.
  [[nodiscard]] std::pair<Word, int> main_verb() const;
  bool replace_main_verb(const std::optional<Word>& word);
  /// The last auxiliary after て, if it is one of `verbs`.
  Draft* auxiliary(std::initializer_list<std::string_view> verbs);
  bool replace_auxiliary(std::initializer_list<std::string_view> verbs,
                         std::string_view replacement);
  bool replace_progressive(std::string_view replacement);
  /// 気をつける, 音がする and 〜ことにする are no acts that an honorific could describe.
  [[nodiscard]] bool is_idiom() const;

  const Sentence& sentence_;
  std::span<Draft> chain_;
};

}  // namespace teinei::rewriting
