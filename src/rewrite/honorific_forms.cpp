#include "rewrite/honorific_forms.h"

#include <array>
#include <unordered_map>

#include "japanese/lexicon.h"
#include "rewrite/draft.h"
#include "text/data_table.h"
#include "text/unicode.h"

namespace teinei::rewriting {
namespace {

using japanese::WordList;
using Found = std::optional<Word>;

enum Column : std::uint8_t { kRespectful, kHumble, kCourteous };

/// The cell of data/ja/everyday_verbs.tsv: a word, a word of no class for "x", or nothing.
Found listed(const Word& verb, Column column) {
  static const auto table = [] {
    std::unordered_map<std::string_view, std::array<Found, 3>> read;
    for (const text::Row& row : text::read_table("ja/everyday_verbs.tsv", 4)) {
      for (std::size_t i = 0; i < 3; ++i) {
        if (!row[i + 1].empty())
          read[row[0]].at(i) = row[i + 1] == "x" ? Word() : japanese::word_named(row[i + 1]);
      }
    }
    return read;
  }();
  const auto found = table.find(verb.lemma);
  // いる is 要る too, and する is 擦る.
  const bool other_verb =
      verb.conjugation == Conjugation::godan && (verb.lemma == "いる" || verb.lemma == "する");
  return found != table.end() && !other_verb ? found->second.at(column) : std::nullopt;
}

/// 読む, of 読める, which has no お読めになる.
Found behind_potential(const Word& verb) {
  static const WordList not_potential("not_potential");
  if (verb.conjugation != Conjugation::ichidan || not_potential.has(verb.lemma))
    return std::nullopt;
  constexpr std::u32string_view kE = U"えけげせてねべめれ";
  constexpr std::array kI{"い", "き", "ぎ", "し", "ち", "に", "び", "み", "り"};
  const std::string_view stem = text::drop_last_code_point(verb.lemma);
  const std::size_t row = kE.find(text::last_code_point(stem));
  if (row == std::u32string_view::npos) return std::nullopt;
  return japanese::verb_with_stem(std::string(text::drop_last_code_point(stem)) + kI.at(row));
}

/// お待ち or ご連絡.
std::optional<std::string> prefixed_stem(const Word& verb) {
  static const WordList takes_o("takes_o");
  static const WordList takes_go("takes_go");
  static const WordList no_prefix("no_prefix");
  if (const std::string_view noun = noun_of(verb); !noun.empty()) {
    if (!takes_o.has(noun) && !takes_go.has(noun)) return std::nullopt;
    return (takes_o.has(noun) ? "お" : "ご") + std::string(noun);
  }
  const bool regular =
      verb.conjugation == Conjugation::godan || verb.conjugation == Conjugation::ichidan;
  // A verb in kana is often colloquial or misread.
  if (!regular || no_prefix.has(verb.lemma) ||
      !text::is_kanji(text::first_code_point(verb.lemma)) || behind_potential(verb)) {
    return std::nullopt;
  }
  const auto stem = inflect(verb, {.form = Form::stem});
  return stem && text::count_code_points(*stem) > 1 ? std::optional("お" + *stem) : std::nullopt;
}

}  // namespace

std::string_view noun_of(const Word& verb) {
  constexpr std::string_view kSuru = "する";
  if (verb.conjugation != Conjugation::suru) return {};
  const std::string_view noun =
      std::string_view(verb.lemma).substr(0, verb.lemma.size() - kSuru.size());
  // 達する is one word.
  return text::count_code_points(noun) > 1 ? noun : std::string_view();
}

Found respectful_form(const Word& verb, bool request) {
  if (request && (verb.lemma == "来る" || verb.lemma == "くる"))
    return Word{"お越しになる", Conjugation::godan};
  if (Found word = listed(verb, kRespectful)) return word;
  const std::string_view noun = noun_of(verb);
  const auto stem = noun.empty() || request ? prefixed_stem(verb) : std::nullopt;
  if (stem) return Word{*stem + "になる", Conjugation::godan};
  return noun.empty() ? Found() : Word{std::string(noun) + "なさる", Conjugation::nasaru};
}

Found respectful_potential(const Word& verb) {
  static const WordList abilities("abilities");
  const Found plain = behind_potential(verb);
  const Found raised =
      plain && abilities.has(plain->lemma) ? respectful_form(*plain, false) : Found();
  return raised && raised->lemma.ends_with("になる") ? potential_of(*raised) : Found();
}

Found humble_form(const Word& verb) {
  static const WordList directed("directed");
  if (Found word = listed(verb, kHumble)) return word;
  const auto stem =
      !noun_of(verb).empty() || directed.has(verb.lemma) ? prefixed_stem(verb) : std::nullopt;
  return stem ? Word{*stem + "する", Conjugation::suru} : Found();
}

Found courteous_form(const Word& verb) {
  const std::string_view noun = noun_of(verb);
  return noun.empty() ? listed(verb, kCourteous)
                      : Word{std::string(noun) + "いたす", Conjugation::godan};
}

}  // namespace teinei::rewriting
