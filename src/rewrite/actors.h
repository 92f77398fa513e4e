#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "japanese/sentence.h"

namespace teinei::rewriting {

struct Party {
  enum class Kind : std::uint8_t { unnamed, thing, own_side, honoured, other_person };
  Kind kind = Kind::unnamed;
  /// Among the honoured, a higher rank takes the honour.
  int rank = 0;
};

/// Who does a predicate, and to whom.
struct Participants {
  Party subject;
  /// The most honoured of its objects, or of their owners.
  Party object;
  /// The noun before を.
  std::string_view thing;
};

/// For each predicate; those of a chain share theirs. `honor` is `RewriteOptions::honor`.
std::vector<Participants> find_participants(const japanese::Sentence& sentence,
                                            const std::vector<std::string>& honor);

}  // namespace teinei::rewriting
