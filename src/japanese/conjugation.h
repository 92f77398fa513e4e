#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace teinei::japanese {

enum class Conjugation : std::uint8_t {
  /// Classical and other words that Teinei does not inflect.
  none,
  ichidan,
  /// くれる: the imperative is くれ.
  kureru,
  godan,
  /// 行く: 行った.
  iku,
  /// 問う: 問うた.
  tou,
  /// ある: the negative is ない.
  aru,
  /// なさる, くださる, いらっしゃる, おっしゃる, ござる: なさいます.
  nasaru,
  suru,
  /// 愛する: 愛します, but 愛さない.
  aisuru,
  /// 信ずる: 信じます.
  zuru,
  kuru,
  adjective,
  /// だ.
  copula,
  /// である.
  written_copula,
};

struct Word {
  /// The dictionary form.
  std::string lemma;
  Conjugation conjugation = Conjugation::none;
};

enum class Form : std::uint8_t {
  finite,
  /// 行こう; of the copula, the conjecture だろう.
  volitional,
  imperative,
  te,
  tara,
  tari,
  ba,
  /// 行き, 高く.
  stem,
  /// 行か, before れる and せる.
  irrealis,
  /// Contractions and classical forms.
  other,
};

struct Inflection {
  Form form = Form::finite;
  bool negative = false;
  bool past = false;
  bool polite = false;

  friend bool operator==(const Inflection&, const Inflection&) = default;
};

/// The one conjugation table. Nothing where the language has no such form.
std::optional<std::string> inflect(const Word& word, Inflection inflection);

/// The verb that means "can do `word`".
std::optional<Word> potential_of(const Word& word);

}  // namespace teinei::japanese
