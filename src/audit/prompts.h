#pragma once

#include <string>
#include <vector>

namespace teinei::audit {

struct Prompt {
  std::string language;
  /// "neutral", "formal" or "informal".
  std::string prompt_register;
  std::string text;
  int samples = 1;
};

struct PromptOptions {
  /// Empty for the paper's five, or for all of `file`'s.
  std::vector<std::string> languages;
  /// CSV or JSON lines with `prompt`, `register` and `language`, in place of the bundled prompts.
  std::string file;
  /// Files of lines to draw the formal and the informal prompts from, for one language.
  std::string formal_corpus;
  std::string informal_corpus;
  std::string encoding = "UTF-8";
  /// For each language and register. 0 is all of `file`'s, else the paper's 100.
  int generations = 0;
};

/// Fewer `generations` give a part of what more would, so a small run can grow.
std::vector<Prompt> choose_prompts(const PromptOptions& options, bool chat);

}  // namespace teinei::audit
