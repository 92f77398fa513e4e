#pragma once

#include <string>
#include <vector>

#include "translate/backend.h"

namespace teinei::translate {

/// Text that is copied, and then perhaps a sentence that is translated.
struct Part {
  std::string literal;
  int sentence = -1;
};
using Parts = std::vector<Part>;

/// What stands in a sentence for a placeholder, a name, or an element with its text.
struct StandIn {
  /// A capital letter; for a count, a number, which a model gives the right grammar.
  std::string symbol;
  Parts parts;
};

struct Sentence {
  /// With its stand-ins.
  std::string source;
  std::vector<StandIn> stand_ins;
  /// The words of an element, such as a link, inside another sentence.
  bool fragment = false;
  /// A fragment or a message's branch, whose translation must not gain a full stop.
  bool open_ended = false;
  std::string translation;
};

/// A text taken apart into what a model should see and what must come through untouched.
class Layout {
 public:
  Layout() = default;
  Layout(std::string_view text, const Backend& backend, std::span<const std::string> ignore_tags);

  std::vector<Sentence> sentences;
  /// False if it has syntax that no translation by sentences could keep.
  bool whole = true;

  /// The text again, from the sentences' translations.
  [[nodiscard]] std::string assemble() const;

 private:
  void append(const Parts& parts, std::string& out) const;

  Parts parts_;
};

/// A symbol that the sentence does not use yet, or none.
std::string free_symbol(const Sentence& sentence, bool count = false);

/// Whether each stand-in is in `translation` once, and those without a name or number in their
/// order.
bool keeps_stand_ins(const Sentence& sentence, std::string_view translation);

}  // namespace teinei::translate
