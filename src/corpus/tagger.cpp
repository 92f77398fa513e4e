#include "corpus/tagger.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "corpus/actor.h"
#include "corpus/tags.h"
#include "detect/languages.h"
#include "parallel/workers.h"
#include "text/unicode.h"

namespace teinei::corpus {
namespace {

void require_targets_in(const Language& language, const std::vector<Pair>& pairs,
                        const std::string& file) {
  std::string sample;
  for (const Pair& pair : pairs) sample.append(pair.target) += '\n';
  if (const Language* other = clearly_other_language(sample, language.tag)) {
    throw Error(file, fmt::format("the second column or file is {}, not {}; check it and --lang",
                                  other->name, language.name));
  }
}

std::optional<Pair> rewritten(const Pair& pair, std::string_view source, Label level) {
  static const Detector grammar;
  RewriteOptions options = RewriteOptions::to(level);
  options.actor = english_actor(source);
  std::string target = rewrite(pair.target, options).text;
  const Detection found = grammar.detect(target);
  if (target == pair.target || found.label != level || !meets(found, level)) return std::nullopt;
  return Pair{tag_of(level).append(" ").append(source), std::move(target), pair.rest};
}

}  // namespace

LabelCounts tag_corpus(ParallelReader& reader, const Detector& detector, const Language& language,
                       bool augment, int threads,
                       const std::function<void(const std::vector<Pair>&)>& deliver) {
  LabelCounts counts{};
  bool first = true;
  parallel::run_in_order(threads, [&]() -> parallel::Job {
    const auto pairs = std::make_shared<std::vector<Pair>>(reader.next_batch());
    if (pairs->empty()) return {};
    if (std::exchange(first, false)) require_targets_in(language, *pairs, reader.name());
    return [&, pairs]() -> parallel::Delivery {
      LabelCounts found{};
      for (const Pair& pair : std::exchange(*pairs, {})) {
        pairs->push_back(pair);
        if (text::trim(pair.source).empty()) continue;
        const std::string source(split_tag(pair.source).text);
        const Label label = detector.detect(pair.target, source).label;
        ++found.at(index_of(label));
        pairs->back().source = label == Label::neutral ? source : tag_of(label) + " " + source;
        for (const Label level : kLevels) {
          if (!augment || label == Label::neutral || level == label) continue;
          if (auto copy = rewritten(pair, source, level)) {
            pairs->push_back(std::move(*copy));
            ++found.at(index_of(level));
          }
        }
      }
      return [&, pairs, found] {
        std::ranges::transform(counts, found, counts.begin(), std::plus());
        deliver(*pairs);
      };
    };
  });
  return counts;
}

}  // namespace teinei::corpus
