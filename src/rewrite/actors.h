#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "japanese/sentence.h"
#include "teinei/rewrite.h"

namespace teinei::rewriting {

struct Party {
  enum class Kind : std::uint8_t { unnamed, thing, own_side, honoured, other_person };
  Kind kind = Kind::unnamed;
  /// Among the honoured, a higher rank takes the honour. Someone outside the talk has -1.
  int rank = 0;
};

/// Who does a predicate, and to whom.
struct Participants {
  Party subject;
  /// The most honoured of its objects, or of their owners.
  Party object;
  /// The noun before を.
  std::string_view thing;
  Party topic;
  /// Whether the subject is only taken over from an earlier clause.
  bool carried = false;
};

/// For each predicate; those of a chain share theirs.
std::vector<Participants> find_participants(const japanese::Sentence& sentence,
                                            const RewriteOptions& options);

}  // namespace teinei::rewriting
