#include "japanese/conjugation.h"

#include <algorithm>
#include <array>

#include "text/unicode.h"

namespace teinei::japanese {
namespace {

using Text = std::optional<std::string>;

/// What replaces the end of a verb's dictionary form.
struct Endings {
  std::string_view dictionary, irrealis, stem, conditional, imperative, volitional, before_ta;
  bool voiced = false;
};

constexpr std::array kGodan{
    Endings{"う", "わ", "い", "え", "え", "おう", "っ"},
    Endings{"く", "か", "き", "け", "け", "こう", "い"},
    Endings{"ぐ", "が", "ぎ", "げ", "げ", "ごう", "い", true},
    Endings{"す", "さ", "し", "せ", "せ", "そう", "し"},
    Endings{"つ", "た", "ち", "て", "て", "とう", "っ"},
    Endings{"ぬ", "な", "に", "ね", "ね", "のう", "ん", true},
    Endings{"ぶ", "ば", "び", "べ", "べ", "ぼう", "ん", true},
    Endings{"む", "ま", "み", "め", "め", "もう", "ん", true},
    Endings{"る", "ら", "り", "れ", "れ", "ろう", "っ"},
};

std::optional<Endings> class_endings(const Word& word) {
  switch (word.conjugation) {
    case Conjugation::ichidan:
      return Endings{"る", "", "", "れ", "ろ", "よう", ""};
    case Conjugation::kureru:
      return Endings{"る", "", "", "れ", "", "よう", ""};
    case Conjugation::iku:
      return Endings{"く", "か", "き", "け", "け", "こう", "っ"};
    case Conjugation::tou:
      return Endings{"う", "わ", "い", "え", "え", "おう", "う"};
    case Conjugation::nasaru:
      return Endings{"る", "ら", "り", "れ", "い", "ろう", "っ"};
    case Conjugation::suru:
      return Endings{"する", "し", "し", "すれ", "しろ", "しよう", "し"};
    case Conjugation::aisuru:
      return Endings{"する", "さ", "し", "すれ", "せ", "そう", "し"};
    case Conjugation::zuru:
      return Endings{"ずる", "じ", "じ", "ずれ", "じろ", "じよう", "じ"};
    case Conjugation::kuru:
      if (word.lemma.ends_with("くる"))
        return Endings{"くる", "こ", "き", "くれ", "こい", "こよう", "き"};
      return Endings{"る", "", "", "れ", "い", "よう", ""};
    case Conjugation::godan:
    case Conjugation::aru:
      for (const Endings& row : kGodan) {
        if (word.lemma.ends_with(row.dictionary)) return row;
      }
      return std::nullopt;
    default:
      return std::nullopt;
  }
}

std::optional<Endings> endings_of(const Word& word) {
  const auto endings = class_endings(word);
  return endings && word.lemma.ends_with(endings->dictionary) ? endings : std::nullopt;
}

std::string root_of(const Word& word, const Endings& endings) {
  return word.lemma.substr(0, word.lemma.size() - endings.dictionary.size());
}

/// The forms built on た, after `base`.
Text ta_form(std::string base, Inflection inflection, bool voiced = false) {
  switch (inflection.form) {
    case Form::finite:
      return base + (voiced ? "だ" : "た");
    case Form::te:
      return base + (voiced ? "で" : "て");
    case Form::tara:
      return base + (voiced ? "だら" : "たら");
    case Form::tari:
      return base + (voiced ? "だり" : "たり");
    default:
      return std::nullopt;
  }
}

bool is_present(Inflection inflection) {
  return inflection.form == Form::finite && !inflection.past;
}

Text plain_adjective(const std::string& lemma, Inflection inflection) {
  if (!lemma.ends_with("い")) return std::nullopt;
  if (is_present(inflection)) return lemma;
  std::string root(text::drop_last_code_point(lemma));
  if (lemma == "いい" || lemma.ends_with("こいい") || lemma.ends_with("コいい")) {
    root = std::string(text::drop_last_code_point(root)) + "よ";
  }
  switch (inflection.form) {
    case Form::stem:
      return root + "く";
    case Form::te:
      return root + "くて";
    case Form::ba:
      return root + "ければ";
    case Form::volitional:
      return root + "かろう";
    default:
      return ta_form(root + "かっ", inflection);
  }
}

Text adjective(const Word& word, Inflection inflection) {
  Text plain = plain_adjective(word.lemma, inflection);
  if (!plain || inflection.negative) return std::nullopt;
  if (!inflection.polite) return plain;
  return inflection.form == Form::finite ? Text(*plain + "です") : std::nullopt;
}

Text masu(const std::string& stem, Inflection inflection) {
  if (inflection.negative) {
    return is_present(inflection) ? stem + "ません" : ta_form(stem + "ませんでし", inflection);
  }
  if (is_present(inflection)) return stem + "ます";
  if (inflection.form == Form::volitional) return stem + "ましょう";
  if (inflection.form == Form::imperative) return stem + "ませ";
  return ta_form(stem + "まし", inflection);
}

Text verb(const Word& word, Inflection inflection) {
  const auto endings = endings_of(word);
  if (!endings) return std::nullopt;
  const std::string root = root_of(word, *endings);
  const auto with = [&](std::string_view ending) { return root + std::string(ending); };
  if (inflection.polite) {
    return masu(with(word.conjugation == Conjugation::nasaru ? "い" : endings->stem), inflection);
  }
  if (inflection.negative) {
    const std::string negative = word.conjugation == Conjugation::aru
                                     ? std::string(text::drop_last_code_point(root)) + "ない"
                                     : with(endings->irrealis) + "ない";
    if (inflection.form == Form::te && word.conjugation != Conjugation::aru) return negative + "で";
    return plain_adjective(negative, inflection);
  }
  if (is_present(inflection)) return word.lemma;
  switch (inflection.form) {
    case Form::volitional:
      return with(endings->volitional);
    case Form::imperative:
      return with(endings->imperative);
    case Form::ba:
      return with(endings->conditional) + "ば";
    case Form::stem:
      return with(endings->stem);
    case Form::irrealis:
      return with(word.conjugation == Conjugation::suru ? "さ" : endings->irrealis);
    default:
      return ta_form(with(endings->before_ta), inflection, endings->voiced);
  }
}

Text copula(const Word& word, Inflection inflection) {
  if (inflection.negative) return std::nullopt;
  if (inflection.polite) {
    if (is_present(inflection)) return "です";
    return inflection.form == Form::volitional ? "でしょう" : ta_form("でし", inflection);
  }
  if (word.conjugation == Conjugation::written_copula) {
    return verb({"である", Conjugation::godan}, inflection);
  }
  if (is_present(inflection)) return "だ";
  if (inflection.form == Form::volitional) return "だろう";
  if (inflection.form == Form::te) return "で";
  if (inflection.form == Form::ba) return "なら";
  return ta_form("だっ", inflection);
}

}  // namespace

std::optional<std::string> inflect(const Word& word, Inflection inflection) {
  switch (word.conjugation) {
    case Conjugation::adjective:
      return adjective(word, inflection);
    case Conjugation::copula:
    case Conjugation::written_copula:
      return copula(word, inflection);
    default:
      return verb(word, inflection);
  }
}

std::optional<Word> potential_of(const Word& word) {
  const auto endings = endings_of(word);
  if (!endings || word.conjugation == Conjugation::aru) return std::nullopt;
  const std::string root = root_of(word, *endings);
  switch (word.conjugation) {
    case Conjugation::suru:
      return Word{root + "できる", Conjugation::ichidan};
    case Conjugation::aisuru:
      return Word{root + "せる", Conjugation::ichidan};
    case Conjugation::ichidan:
    case Conjugation::kureru:
    case Conjugation::kuru:
    case Conjugation::zuru:
      return Word{root + std::string(endings->irrealis) + "られる", Conjugation::ichidan};
    default:
      return Word{root + std::string(endings->conditional) + "る", Conjugation::ichidan};
  }
}

}  // namespace teinei::japanese
