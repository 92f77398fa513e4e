#include "audit/prompts.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "audit/columns.h"
#include "detect/languages.h"
#include "teinei/error.h"
#include "text/data_table.h"
#include "text/hash.h"
#include "text/line_reader.h"
#include "text/unicode.h"

namespace teinei::audit {
namespace {

constexpr int kPaperGenerations = 100;
constexpr int kNeutralSamples = 10;
constexpr std::size_t kPromptWords = 15;
constexpr std::size_t kJapanesePromptCharacters = 30;

/// The texts of each language and register.
using Pools = std::map<std::pair<std::string, std::string>, std::vector<std::string>>;

/// The start of a text, short of its end so that a model has to go on. Empty if it is too short.
std::string cut(std::string_view text, const std::string& language) {
  std::size_t end = 0;
  if (language == "ja") {
    const std::size_t length = text::count_code_points(text);
    for (std::size_t i = 0; length >= 15 && i < std::min(kJapanesePromptCharacters, length - 6);
         ++i)
      text::next_code_point(text, end);
  } else if (const auto words = text::split_words(text); words.size() >= 8) {
    const std::string_view last = words[std::min(kPromptWords, words.size() - 1) - 1];
    end = last.data() + last.size() - text.data();
  }
  return std::string(text::trim(text.substr(0, end)));
}

void add_bundled(const std::string& language, bool chat, Pools& pools) {
  const std::string name = fmt::format("audit/prompts/{}.tsv", language);
  if (text::embedded_file(name).empty())
    throw Error(fmt::format("Teinei has no prompts in '{}'; bring yours with --prompts", language));
  for (const text::Row& row : text::read_table(name, 2)) {
    if (row[0] == (chat ? "neutral" : "opening")) {
      pools[{language, "neutral"}].emplace_back(row[1]);
    } else if (row[0].ends_with("formal")) {
      pools[{language, std::string(row[0])}].push_back(chat ? std::string(row[1])
                                                            : cut(row[1], language));
    }
  }
}

void add_users(const PromptOptions& options, const std::vector<std::string>& languages,
               Pools& pools) {
  const Columns columns;
  std::set<std::vector<std::string>> seen;
  for (const text::Record& record :
       text::read_records(options.file, options.encoding, columns.names("prompt"))) {
    try {
      const std::string language =
          columns.language(record, languages.size() == 1 ? languages[0] : "");
      const std::string prompt_register = columns.prompt_register(record);
      const std::string prompt = columns.value(record, "prompt");
      if (prompt.empty()) throw Error("the row has no prompt; fill or remove it");
      const bool wanted = languages.empty() || std::ranges::count(languages, language) > 0;
      if (wanted && seen.insert({language, prompt_register, prompt}).second)
        pools[{language, prompt_register}].push_back(prompt);
    } catch (const Error& error) {
      throw Error(options.file, record.line, error.what());
    }
  }
  if (pools.empty())
    throw Error(options.file, "it has no prompt in the chosen languages; check --lang");
}

/// The lines with the least hashes: a random sample that is the same in every run.
std::vector<std::string> sample_corpus(const std::string& path, const PromptOptions& options,
                                       const std::string& language, bool chat) {
  const std::size_t wanted = std::max(options.generations, kPaperGenerations);
  std::map<std::uint64_t, std::string> chosen;
  text::LineReader reader(path, options.encoding);
  while (const auto line = reader.next_line()) {
    const std::string start = cut(*line, language);
    if (!start.empty())
      chosen.emplace(text::hash_bytes(start), chat ? std::string(text::trim(*line)) : start);
    if (chosen.size() > wanted) chosen.erase(std::prev(chosen.end()));
  }
  if (chosen.empty())
    throw Error(path, "no line has eight words (in Japanese, 15 characters); give longer lines");
  std::vector<std::string> texts;
  texts.reserve(chosen.size());
  for (auto& [hash, line] : chosen) texts.push_back(std::move(line));
  return texts;
}

}  // namespace

std::vector<Prompt> choose_prompts(const PromptOptions& options, bool chat) {
  std::vector<std::string> languages;
  for (const std::string& tag : options.languages) {
    const std::string language(require_language(tag).tag);
    if (std::ranges::count(languages, language) == 0) languages.push_back(language);
  }
  Pools pools;
  if (options.file.empty()) {
    if (languages.empty()) languages = {"ar", "bn", "en", "es", "fr"};
    for (const std::string& language : languages) add_bundled(language, chat, pools);
  } else {
    add_users(options, languages, pools);
  }
  for (const auto& [name, path] :
       {std::pair("formal", options.formal_corpus), {"informal", options.informal_corpus}}) {
    if (path.empty()) continue;
    if (languages.size() != 1)
      throw Error(path, "a corpus is in one language; name it with --lang");
    pools[{languages[0], name}] = sample_corpus(path, options, languages[0], chat);
  }

  std::vector<Prompt> prompts;
  for (auto& [group, texts] : pools) {
    std::ranges::sort(texts, {},
                      [](const std::string& prompt) { return text::hash_bytes(prompt); });
    const auto count = static_cast<int>(texts.size());
    int total = options.file.empty() ? kPaperGenerations
                                     : count * (group.second == "neutral" ? kNeutralSamples : 1);
    if (options.generations > 0) total = options.generations;
    for (int i = 0; i < std::min(count, total); ++i)
      prompts.push_back({group.first, group.second, texts[i], (total - i + count - 1) / count});
  }
  return prompts;
}

}  // namespace teinei::audit
