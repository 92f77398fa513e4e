#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "address/tokens.h"
#include "teinei/detect.h"

namespace teinei::address {

/// One language's lexicon and rules, from its file under data/address. It is immutable.
class Grammar {
 public:
  /// Read once, when first asked for.
  static const Grammar& of(std::string_view language);
  explicit Grammar(std::string_view language);

  /// `source` is the English original, or empty. Without `guess`, the weakest rules are left out.
  [[nodiscard]] Detection detect(std::string_view text, std::string_view source, bool guess) const;

 private:
  struct Condition {
    Classes any_of;
    bool negated;
  };
  struct Element {
    std::vector<Condition> conditions;
    /// Whether it stands for any number of tokens, none too.
    bool repeats = false;

    [[nodiscard]] bool matches(const Classes& classes) const;
  };
  struct Rule {
    Label label = Label::neutral;
    /// 0 is sure; each question mark after the label adds 1.
    std::size_t doubt = 0;
    std::string_view reason;
    Element focus;
    /// Both run outwards from the focus.
    std::vector<Element> before;
    std::vector<Element> after;
  };

  void add_rule(const text::Row& row);
  Element parse_element(std::string_view pattern);
  static bool matches(std::span<const Element> elements, std::span<const Token> tokens,
                      std::size_t at, std::ptrdiff_t direction);
  [[nodiscard]] const Rule* rule_for(std::span<const Token> tokens, std::size_t at) const;
  static Classes traits_of_source(std::string_view source);

  Lexicon lexicon_;
  std::vector<Rule> rules_;
  /// A token with none of these is no rule's focus.
  Classes of_interest_;
};

}  // namespace teinei::address
