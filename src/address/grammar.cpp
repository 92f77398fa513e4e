#include "address/grammar.h"

#include <algorithm>
#include <mutex>

#include "text/unicode.h"

namespace teinei::address {
namespace {

constexpr std::size_t kGuess = 2;
constexpr int kMaxRepeats = 6;

}  // namespace

const Grammar& Grammar::of(std::string_view language) {
  static std::mutex mutex;
  static std::map<std::string, Grammar, std::less<>> grammars;
  const std::scoped_lock lock(mutex);
  return grammars.try_emplace(std::string(language), language).first->second;
}

Grammar::Grammar(std::string_view language) {
  for (const char* trait : kTraitNames) lexicon_.named(trait);
  for (const text::Row& row : text::read_table("address/" + std::string(language) + ".tsv", 4)) {
    if (row[0] == "rule") {
      add_rule(row);
    } else {
      lexicon_.add(row);
    }
  }
}

Grammar::Element Grammar::parse_element(std::string_view pattern) {
  Element element{.repeats = pattern.ends_with('*')};
  if (element.repeats) pattern.remove_suffix(1);
  for (std::string_view part : text::split(pattern, '&')) {
    Condition& condition = element.conditions.emplace_back(Condition{{}, part.starts_with('!')});
    if (condition.negated) part.remove_prefix(1);
    for (const std::string_view name : text::split(part, '|')) {
      // The words of one condition share a class, which is named after it.
      const bool is_class = name[0] >= 'A' && name[0] <= 'Z';
      const Classes classes =
          lexicon_.named(is_class ? std::string(name) : "=" + std::string(part));
      if (!is_class) lexicon_.add_word(name, classes);
      condition.any_of |= classes;
    }
  }
  return element;
}

void Grammar::add_rule(const text::Row& row) {
  const std::string_view label = row[1].substr(0, row[1].find('?'));
  Rule rule{parse_label(label).value(), row[1].size() - label.size(), row[2]};
  for (const std::string_view pattern : text::split_words(row[3])) {
    if (pattern.starts_with('[')) {
      rule.focus = parse_element(pattern.substr(1, pattern.size() - 2));
    } else if (rule.focus.conditions.empty()) {
      rule.before.insert(rule.before.begin(), parse_element(pattern));
    } else {
      rule.after.push_back(parse_element(pattern));
    }
  }
  of_interest_ |= rule.focus.conditions.at(0).any_of;
  rules_.push_back(std::move(rule));
}

bool Grammar::Element::matches(const Classes& classes) const {
  return std::ranges::all_of(conditions, [&](const Condition& condition) {
    return (condition.any_of & classes).any() != condition.negated;
  });
}

bool Grammar::matches(std::span<const Element> elements, std::span<const Token> tokens,
                      std::size_t at, std::ptrdiff_t direction) {
  if (elements.empty()) return true;
  const Element& element = elements.front();
  for (int taken = 0; taken <= kMaxRepeats; ++taken) {
    if (element.repeats && matches(elements.subspan(1), tokens, at, direction)) return true;
    at += direction;
    if (at >= tokens.size() || !element.matches(tokens[at].classes)) return false;
    if (!element.repeats) return matches(elements.subspan(1), tokens, at, direction);
  }
  return false;
}

const Grammar::Rule* Grammar::rule_for(std::span<const Token> tokens, std::size_t at) const {
  if ((tokens[at].classes & of_interest_).none()) return nullptr;
  for (const Rule& rule : rules_) {
    if (rule.focus.matches(tokens[at].classes) && matches(rule.before, tokens, at, -1) &&
        matches(rule.after, tokens, at, 1)) {
      return &rule;
    }
  }
  return nullptr;
}

Classes Grammar::traits_of_source(std::string_view source) {
  if (source.empty()) return {};
  // Each rule of the English file gives, as its reason, the trait that it finds.
  static const Grammar& english = of("en");
  thread_local std::vector<Token> tokens;
  read_tokens(source, english.lexicon_, tokens);
  Classes traits = Classes().set(kSource);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Rule* rule = english.rule_for(tokens, at);
    if (rule == nullptr || rule->reason.empty()) continue;
    traits.set(std::ranges::find(kTraitNames, rule->reason) - kTraitNames.begin());
  }
  return traits.set(kYou, traits[kYou] || traits[kYour]);
}

Detection Grammar::detect(std::string_view text, std::string_view source, bool guess) const {
  thread_local std::vector<Token> tokens;
  read_tokens(text, lexicon_, tokens);
  if (const Classes traits = traits_of_source(source); traits.any()) {
    for (Token& token : tokens) token.classes |= traits;
  }
  // Only the surest markers decide. Doubtful ones that clash decide nothing.
  Detection detection;
  std::size_t least_doubt = guess ? kGuess : kGuess - 1;
  std::bitset<kLabelNames.size()> deciding;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Rule* rule = rule_for(tokens, at);
    if (rule == nullptr || rule->label == Label::neutral || (!guess && rule->doubt == kGuess))
      continue;
    detection.evidence.push_back({tokens[at].span, rule->label, rule->reason});
    if (rule->doubt < least_doubt) deciding.reset();
    least_doubt = std::min(least_doubt, rule->doubt);
    if (rule->doubt == least_doubt) deciding.set(index_of(rule->label));
  }
  if (deciding.count() > 1 && least_doubt > 0) deciding.reset();
  std::erase_if(detection.evidence,
                [&](const Evidence& evidence) { return !deciding[index_of(evidence.label)]; });
  for (const Evidence& evidence : detection.evidence)
    detection.label = std::max(detection.label, evidence.label);
  detection.mixed = deciding.count() > 1;
  return detection;
}

}  // namespace teinei::address
