#include <rapidcheck.h>

#include <cstdlib>

#include "japanese/morphology.h"
#include "support.h"
#include "teinei/detect.h"
#include "teinei/rewrite.h"
#include "text/sentences.h"

namespace teinei {
namespace {

using japanese::Form;
using japanese::Inflection;

[[maybe_unused]] const int kSeeded = setenv("RC_PARAMS", "seed=1 max_success=500", 0);

rc::Gen<std::string> strings_of(std::vector<std::string> parts) {
  return rc::gen::map(
      rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(std::move(parts))),
      [](const std::vector<std::string>& chosen) {
        std::string text;
        for (const std::string& part : chosen) text += part;
        return text;
      });
}

rc::Gen<std::string> japanese_jumble() {
  return strings_of({"行き", "ます",       "です",     "だ",     "た",     "ない", "お",
                     "読み", "になる",     "ください", "て",     "先生",   "私",   "が",
                     "は",   "か",         "の",       "。",     "、",     "？",   "「",
                     "」",   "（",         "）",       "`",      "<b>",    "{x}",  "**",
                     " ",    "ﾃﾞ",         "ﾞ",        "\u3099", "😂",     "ー",   "http://a/",
                     "\n",   "ございます", "いただく", "する",   "である", "でし"});
}

TEST(Properties, SpansLieOnCharacterBoundaries) {
  const Detector detector;
  EXPECT_TRUE(rc::check([&] {
    const std::string text = *japanese_jumble();
    for (const Evidence& evidence : detector.detect(text).evidence) {
      RC_ASSERT(evidence.span.begin < evidence.span.end && evidence.span.end <= text.size());
      text::require_utf8(evidence.span.of(text));
    }
  }));
}

TEST(Properties, EditsAreOrderedAndLeaveValidText) {
  EXPECT_TRUE(rc::check([] {
    const std::string text = *japanese_jumble();
    const Rewrite result = rewrite(text, RewriteOptions::to(*rc::gen::elementOf(kLevels)));
    std::size_t reached = 0;
    for (const Edit& edit : result.edits) {
      RC_ASSERT(reached <= edit.span.begin && edit.span.begin <= edit.span.end &&
                edit.span.end <= text.size());
      reached = edit.span.end;
    }
    text::require_utf8(result.text);
  }));
}

TEST(Properties, QuotationsAndCodeKeepTheirBytes) {
  EXPECT_TRUE(rc::check([] {
    const std::string inside = *strings_of({"行きます", "だ", "。", "伺う", "です", " ", "ｶﾞ"});
    const std::string kept =
        *rc::gen::element<std::string>("「" + inside + "」", "`x" + inside + "`");
    RC_ASSERT(rewrite(kept + "と書いた。", RewriteOptions::to(Label::polite)).text ==
              kept + "と書きました。");
  }));
}

TEST(Properties, SplittingEnglishLosesNoWord) {
  EXPECT_TRUE(rc::check([] {
    const std::string text =
        *strings_of({"Hi", " ", ". ", "? ", "\"", "Mr. ", "it", ", ", "(", ")", "é", "`"});
    std::string joined;
    for (const auto sentence : text::split_sentences(text, "en")) {
      const auto [first, second] = text::halve(sentence);
      joined.append(first).append(second);
    }
    RC_ASSERT(text::replace_all(joined, " ", "") == text::replace_all(text, " ", ""));
  }));
}

struct Entry {
  std::string lemma;
  std::string conjugation;
  /// IPADIC's own spelling of each form, by its name for the form.
  std::multimap<std::string, std::string> forms;
};

/// Every independent word of a modern class in one of IPADIC's source files.
std::vector<Entry> read_ipadic(const std::string& file) {
  std::map<std::string, Entry> entries;
  for (const auto& line : text::read_lines("/usr/share/mecab/dic/ipadic/" + file, "EUC-JP")) {
    const auto cells = text::split(line, ',');
    const bool modern =
        cells[8].starts_with("五段") || cells[8] == "一段" || cells[8].starts_with("形容詞");
    // IPADIC lists only なさい as the stem of なさる and its like.
    if (!modern || cells[5] != "自立" || cells[8].ends_with("ラ行特殊")) continue;
    Entry& entry = entries[std::string(cells[10]) + std::string(cells[8])];
    entry.lemma = cells[10];
    entry.conjugation = cells[8];
    entry.forms.emplace(cells[9], cells[0]);
  }
  std::vector<Entry> all;
  for (auto& [key, entry] : entries) all.push_back(std::move(entry));
  return all;
}

TEST(Properties, TheConjugationTableSpellsEveryVerbAsIpadicDoes) {
  for (const Entry& entry : read_ipadic("Verb.csv")) {
    using japanese::Conjugation;
    const japanese::Word word{
        entry.lemma, entry.conjugation == "一段" ? Conjugation::ichidan : Conjugation::godan};
    for (const auto& [name, form, ending] : {std::tuple{"連用形", Form::stem, ""},
                                             {"未然形", Form::irrealis, ""},
                                             {"仮定形", Form::ba, "ば"},
                                             {"未然ウ接続", Form::volitional, "う"}}) {
      const auto [first, last] = entry.forms.equal_range(name);
      const auto spelled = inflect(word, {.form = form});
      EXPECT_TRUE(std::any_of(
          first, last,
          [&, tail = ending](const auto& known) { return known.second + tail == spelled; }))
          << entry.lemma << " " << name;
    }
  }
}

/// The share of words that go up to polite and come down again unchanged, in each of `inflections`.
double share_that_returns(const std::string& file, const std::string& lead,
                          std::initializer_list<Inflection> inflections) {
  double returned = 0;
  double tried = 0;
  for (const Entry& entry : read_ipadic(file)) {
    for (const Inflection inflection : inflections) {
      const auto spelled = inflect(japanese::word_named(entry.lemma), inflection);
      const std::string plain = lead + spelled.value_or(entry.lemma) + "。";
      const std::string polite = rewrite(plain, {.ending = EndingChange::polite}).text;
      ++tried;
      returned +=
          polite != plain && rewrite(polite, {.ending = EndingChange::plain}).text == plain ? 1 : 0;
    }
  }
  std::cout << file << ": " << returned << " of " << tried << " return\n";
  return returned / tried;
}

// Some cannot: rare spellings in kana share their polite form with a commoner verb.
TEST(Properties, IpadicsVerbsGoUpAndDownAgain) {
  EXPECT_GT(share_that_returns(
                "Verb.csv", "それを",
                {{}, {.past = true}, {.negative = true}, {.negative = true, .past = true}}),
            0.97);
}

TEST(Properties, IpadicsAdjectivesGoUpAndDownAgain) {
  EXPECT_GT(share_that_returns("Adj.csv", "それは", {{}, {.past = true}}), 0.97);
}

}  // namespace
}  // namespace teinei
