#include "teinei/rewrite.h"

#include <algorithm>

#include "japanese/analysis.h"
#include "japanese/labels.h"
#include "parallel/workers.h"
#include "rewrite/endings.h"
#include "rewrite/honorifics.h"
#include "rewrite/reword.h"
#include "text/unicode.h"

namespace teinei {
namespace rewriting {
namespace {

constexpr std::string_view kUnsureEnding = "no safe form is known for this ending";
constexpr std::string_view kUnsureHonorific = "no safe everyday verb is known for this honorific";
constexpr std::string_view kSetCourtesy = "without its honorific this courtesy would be rude";
constexpr std::string_view kMarkupInside = "markup lies inside the predicate";

/// The smallest edit that starts at a word's first change; nothing if markup lies inside it.
std::optional<Edit> edit_for(const Sentence& sentence, const Draft& draft, std::string_view after) {
  Span span = sentence.extent(draft.begin, draft.end);
  const std::string_view text = sentence.text.text();
  while (span.size() > 0 && !after.empty() &&
         text::first_code_point(span.of(text)) == text::first_code_point(after)) {
    std::size_t size = 0;
    text::next_code_point(after, size);
    span.begin += size;
    after.remove_prefix(size);
  }
  while (!sentence.text.is_unbroken(span) && !after.empty() &&
         text::last_code_point(span.of(text)) == text::last_code_point(after)) {
    span.end = span.begin + text::drop_last_code_point(span.of(text)).size();
    after = text::drop_last_code_point(after);
  }
  if (!sentence.text.is_unbroken(span)) return std::nullopt;
  return Edit{sentence.text.source_of(span), std::string(after)};
}

class SentenceRewriter {
 public:
  SentenceRewriter(const RewriteOptions& options, Rewrite& result)
      : options_(options), result_(result) {}

  void rewrite(const Sentence& sentence) {
    if (options_.keep_labels && japanese::is_label(sentence)) return;
    sentence_ = &sentence;
    Markers found;
    for (std::size_t i = 0; i < sentence.predicates.size(); ++i) {
      const Ending ending = japanese::ending_of(sentence, i);
      found.plain = found.plain || ending == Ending::plain;
      found.polite = found.polite || ending == Ending::polite;
      found.honorific = found.honorific || japanese::honorific_of(sentence, i) != Honorific::none;
    }
    all_ = {all_.plain || found.plain, all_.polite || found.polite,
            all_.honorific || found.honorific};
    const bool to_plain = options_.ending == EndingChange::plain && found.polite;
    const bool to_polite = options_.ending == EndingChange::polite && found.plain;
    const bool remove = options_.honorifics == HonorificChange::remove && found.honorific;
    const bool add = options_.honorifics == HonorificChange::add && (found.plain || found.polite);
    if (!to_plain && !to_polite && !remove && !add) return;

    draft_sentence(sentence, drafts_);
    if (remove || to_plain) remove_honorifics(remove);
    if (options_.ending == EndingChange::polite &&
        !make_endings_polite(found.plain || (add && options_.reword)))
      return note(kUnsureEnding);
    if (add) {
      const bool polite = options_.ending == EndingChange::polite || (found.polite && !to_plain);
      const bool mend = !options_.honor.empty() || !polite;
      note(add_honorifics(sentence, drafts_, options_, polite, mend));
    }
    if (to_plain) make_endings_plain();
    add_edits();
    if (add && options_.reword) reword_pronouns(sentence, result_.edits);
  }

  /// Whether the text was formal as it came, with no one named who could show an honorific wrong.
  [[nodiscard]] bool was_formal() const {
    return options_.honorifics == HonorificChange::add && options_.ending != EndingChange::plain &&
           options_.honor.empty() && all_.honorific && !all_.plain;
  }

 private:
  struct Markers {
    bool plain = false;
    bool polite = false;
    bool honorific = false;
  };

  void note(std::string_view reason) {
    if (!reason.empty()) result_.notes.push_back({sentence_->span, reason});
  }

  /// Calls `visit` from the last draft back, but not for those that a later one has taken in.
  template <class Visit>
  void for_each_draft(Visit visit) {
    int taken_from = sentence_->size();
    for (auto draft = drafts_.rbegin(); draft != drafts_.rend(); ++draft) {
      if (draft->end > taken_from) continue;
      visit(*draft);
      taken_from = draft->begin;
    }
  }

  /// ございます and おります have no plain form, so they go with the polite ending.
  void remove_honorifics(bool all) {
    for_each_draft([&](Draft& draft) {
      const japanese::HonorificUse& use = *draft.honorific;
      const bool own = !japanese::is_in_reported_speech(*sentence_, draft.index);
      // くださいませ is an honorific ください.
      const bool deferent = draft.request && sentence_->at(draft.end - 1).surface == "ませ";
      draft.changed = draft.changed || (own && all && deferent);
      if (use.kind == Honorific::none || !own) return;
      if (options_.ending == EndingChange::polite && is_set_courtesy(*sentence_, draft))
        return note(kSetCourtesy);
      const bool needs_polite = draft.word.lemma.ends_with("ござる") ||
                                draft.word.lemma == "おる" ||
                                draft.inflection.form == Form::imperative;
      if ((all || needs_polite) && !remove_honorific(*sentence_, draft)) note(kUnsureHonorific);
    });
  }

  void make_endings_plain() {
    for_each_draft([&](Draft& draft) {
      if (japanese::ending_of(*sentence_, draft.index) == Ending::polite &&
          !make_plain(*sentence_, draft, options_.plain)) {
        note(kUnsureEnding);
      }
    });
  }

  bool make_endings_polite(bool with_clauses) {
    const bool formal = options_.honorifics == HonorificChange::add;
    bool whole = true;
    for_each_draft([&](Draft& draft) {
      if (japanese::ending_of(*sentence_, draft.index) == Ending::plain) {
        whole = make_polite(*sentence_, draft) && whole;
      } else if (with_clauses && !draft.inflection.polite &&
                 is_polite_in_polite_text(*sentence_, draft.index, formal)) {
        make_polite(*sentence_, draft);
      }
    });
    return whole;
  }

  void add_edits() {
    const std::size_t before = result_.edits.size();
    bool whole = true;
    for_each_draft([&](const Draft& draft) {
      if (!draft.changed) return;
      const auto edit = edit_for(*sentence_, draft, draft.spell().value_or(""));
      whole = whole && edit;
      if (edit && (edit->span.size() > 0 || !edit->replacement.empty()))
        result_.edits.push_back(*edit);
    });
    std::reverse(result_.edits.begin() + static_cast<std::ptrdiff_t>(before), result_.edits.end());
    if (whole) return;
    result_.edits.resize(before);
    note(kMarkupInside);
  }

  const RewriteOptions& options_;
  Rewrite& result_;
  const Sentence* sentence_ = nullptr;
  Drafts drafts_;
  Markers all_;
};

}  // namespace
}  // namespace rewriting

RewriteOptions RewriteOptions::to(Label level) {
  if (level == Label::neutral) return {};
  return {.ending = level == Label::informal ? EndingChange::plain : EndingChange::polite,
          .honorifics = level == Label::formal ? HonorificChange::add : HonorificChange::remove};
}

std::string apply_edits(std::string_view text, std::span<const Edit> edits) {
  std::string result;
  std::size_t at = 0;
  for (const Edit& edit : edits) {
    result.append(text.substr(at, edit.span.begin - at)).append(edit.replacement);
    at = edit.span.end;
  }
  return result.append(text.substr(at));
}

Rewrite rewrite(std::string_view text, const RewriteOptions& options) {
  text::require_utf8(text);
  Rewrite result;
  rewriting::SentenceRewriter rewriter(options, result);
  japanese::analyse(text, [&](const japanese::Sentence& sentence) { rewriter.rewrite(sentence); });
  if (rewriter.was_formal()) result = {};
  // Asides are analysed after the sentences around them.
  const auto start = [](const Edit& edit) { return edit.span.begin; };
  if (!std::ranges::is_sorted(result.edits, {}, start))
    std::ranges::stable_sort(result.edits, {}, start);
  result.text = apply_edits(text, result.edits);
  return result;
}

std::vector<Rewrite> rewrite_batch(std::span<const std::string> texts,
                                   const RewriteOptions& options) {
  std::vector<Rewrite> results(texts.size());
  parallel::for_each_index(texts.size(), options.threads,
                           [&](std::size_t i) { results[i] = rewrite(texts[i], options); });
  return results;
}

}  // namespace teinei
