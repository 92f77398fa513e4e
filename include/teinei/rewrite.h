#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "teinei/label.h"

namespace teinei {

enum class EndingChange : std::uint8_t { keep, plain, polite };
enum class HonorificChange : std::uint8_t { keep, remove, add };

/// Which plain forms to write: である prose or conversational だ.
enum class PlainStyle : std::uint8_t { fitting, written, spoken };

/// Who acts in a sentence that does not say.
enum class Actor : std::uint8_t { unknown, speaker, addressee };

struct RewriteOptions {
  EndingChange ending = EndingChange::keep;
  HonorificChange honorifics = HonorificChange::keep;
  PlainStyle plain = PlainStyle::fitting;
  /// The only people to honour, lowest rank first. If empty, the addressee and anyone with a title
  /// or an honorific suffix are honoured.
  std::vector<std::string> honor;
  Actor actor = Actor::unknown;
  /// Whether formal may change more than honorifics: it then honours 彼, 彼女 and bare names, and
  /// turns to courteous wordings, such as 購入いたします for 買います and 私 for 僕.
  bool reword = false;
  /// Whether labels and buttons, such as 保存する, stay as they are.
  bool keep_labels = false;
  /// For batches; 0 means every core available.
  int threads = 0;

  /// Both axes, as `level` needs them.
  static RewriteOptions to(Label level);
};

struct Edit {
  /// In the text that was given.
  Span span;
  std::string replacement;
};

/// A sentence that was not taken all the way.
struct Note {
  Span span;
  /// It points to static text.
  std::string_view reason;
};

struct Rewrite {
  std::string text;
  /// In order, and not overlapping.
  std::vector<Edit> edits;
  std::vector<Note> notes;
};

/// Changes the predicates of Japanese UTF-8 text and nothing else. Where it is unsure it leaves the
/// sentence alone and adds a note. Safe on any thread.
///
///     teinei::rewrite("駅まで歩いた。", teinei::RewriteOptions::to(teinei::Label::polite)).text;
///     // "駅まで歩きました。"
Rewrite rewrite(std::string_view text, const RewriteOptions& options);
std::vector<Rewrite> rewrite_batch(std::span<const std::string> texts,
                                   const RewriteOptions& options);

/// `text` with `edits`, which are in order, applied.
std::string apply_edits(std::string_view text, std::span<const Edit> edits);

}  // namespace teinei
