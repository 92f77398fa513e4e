#include "engine/search.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

namespace teinei::engine {
namespace {

constexpr float kLowest = std::numeric_limits<float>::lowest();

struct Candidate {
  float score = kLowest;
  int id = 0;
  std::uint32_t row = 0;
};

/// The best few logits of one row and its softmax's denominator, gathered block by block.
class RowSummary {
 public:
  void restart(std::size_t keep) {
    best_.assign(keep, {});
    highest_ = kLowest;
    total_ = 0;
  }

  void add(const float* logits, std::size_t size, int first_id, int banned_id) {
    const Kernels& run = kernels();
    const float highest = run.extremes(logits, size).second;
    if (highest > highest_) {
      total_ *= std::exp(highest_ - highest);
      highest_ = highest;
    }
    total_ += run.sum_of_exponentials(logits, size, highest_);
    if (highest <= best_.back().score) return;
    for (std::size_t i = 0; (i = run.find_above(logits, i, size, best_.back().score)) < size; ++i) {
      const Candidate candidate{logits[i], first_id + static_cast<int>(i)};
      if (candidate.id == banned_id) continue;
      std::size_t place = best_.size() - 1;
      for (; place > 0 && best_[place - 1].score < candidate.score; --place) {
        best_[place] = best_[place - 1];
      }
      best_[place] = candidate;
    }
  }

  void extend(float score, std::uint32_t row, std::vector<Candidate>& candidates) const {
    const float offset = score - highest_ - std::log(total_);
    for (const Candidate& candidate : best_) {
      if (candidate.score > kLowest)
        candidates.push_back({candidate.score + offset, candidate.id, row});
    }
  }

 private:
  std::vector<Candidate> best_;
  float highest_ = kLowest;
  float total_ = 0;
};

class BeamSearch {
 public:
  BeamSearch(const ModelConfig& config, std::span<const Source> sources, std::size_t beam)
      : config_(config), sources_(sources), beam_(beam), finished_(sources.size()) {
    for (std::uint32_t source = 0; source < sources.size(); ++source) {
      next_.push_back({{source, 0, config.start_id}, 0});
    }
  }

  std::vector<Hypotheses> run(Transformer& transformer) {
    std::vector<Ids> ids;
    for (const Source& source : sources_) ids.push_back(source.ids);
    transformer.encode(ids);
    std::vector<Step> steps;
    while (!next_.empty()) {
      const std::vector<Node>& live = history_.emplace_back(std::exchange(next_, {}));
      steps.clear();
      summaries_.resize(std::max(summaries_.size(), live.size()));
      for (const Node& node : live) {
        // One of a row's candidates may be the end mark, and the rest must still fill the beam.
        summaries_[steps.size()].restart((beam_ == 1 ? 1 : beam_ + 1) +
                                         sources_[node.step.source].banned.size());
        steps.push_back(node.step);
      }
      transformer.decode(steps, [&](int first_id, const Matrix<float>& logits) {
        const int banned = config_.start_id != config_.end_id ? config_.start_id : -1;
        for (std::size_t row = 0; row < logits.rows(); ++row) {
          summaries_[row].add(logits[row], logits.columns(), first_id, banned);
        }
      });
      for (std::uint32_t row = 0; row < live.size();) {
        const std::uint32_t source = live[row].step.source;
        candidates_.clear();
        for (; row < live.size() && live[row].step.source == source; ++row) {
          summaries_[row].extend(live[row].score, row, candidates_);
        }
        if (const auto first = sources_[source].first_id; first && history_.size() == 1)
          candidates_ = {{0, *first, source}};
        advance(source);
      }
    }
    for (Hypotheses& hypotheses : finished_) {
      // Only weights that are not numbers leave no candidate.
      if (hypotheses.empty()) hypotheses.push_back({{}, kLowest, false});
    }
    return std::move(finished_);
  }

 private:
  struct Node {
    Step step;
    /// The summed log-probability.
    float score;
  };

  [[nodiscard]] bool ends_with(const Candidate& candidate, const Ids& run) const {
    if (run.empty() || run.size() > history_.size() || run.back() != candidate.id) return false;
    for (std::size_t back = 1, row = candidate.row; back < run.size(); ++back) {
      const Step& step = history_[history_.size() - back][row].step;
      if (step.id != run[run.size() - 1 - back]) return false;
      row = step.parent;
    }
    return true;
  }

  void advance(std::uint32_t source) {
    for (const Ids& run : sources_[source].banned) {
      std::erase_if(candidates_,
                    [&](const Candidate& candidate) { return ends_with(candidate, run); });
    }
    std::ranges::sort(candidates_, [](const Candidate& a, const Candidate& b) {
      return std::tie(b.score, a.row, a.id) < std::tie(a.score, b.row, b.id);
    });
    const std::size_t length = history_.size();
    const bool at_limit = length >= std::min<std::size_t>(config_.max_output_pieces,
                                                          3 * sources_[source].ids.size() + 16);
    const std::size_t first = next_.size();
    for (std::size_t rank = 0; rank < candidates_.size() && next_.size() - first < beam_; ++rank) {
      const Candidate& candidate = candidates_[rank];
      if (candidate.id != config_.end_id && !at_limit) {
        next_.push_back({{source, candidate.row, candidate.id}, candidate.score});
      } else if (rank < beam_) {
        finish(source, candidate);
      }
    }
    const Hypotheses& finished = finished_[source];
    if (next_.size() > first && finished.size() == beam_ &&
        (config_.early_stopping ||
         finished.back().score >= next_[first].score / static_cast<float>(length))) {
      next_.resize(first);
    }
  }

  void finish(std::uint32_t source, const Candidate& last) {
    Hypothesis hypothesis{.score = last.score / static_cast<float>(history_.size()),
                          .complete = last.id == config_.end_id};
    if (!hypothesis.complete) hypothesis.ids.push_back(last.id);
    for (std::size_t step = history_.size() - 1, row = last.row; step > 0; --step) {
      hypothesis.ids.push_back(history_[step][row].step.id);
      row = history_[step][row].step.parent;
    }
    std::ranges::reverse(hypothesis.ids);
    Hypotheses& finished = finished_[source];
    // A loop that was cut off scores well, so any complete hypothesis goes before it.
    const auto worse = std::ranges::find_if(finished, [&](const Hypothesis& other) {
      return std::tie(other.complete, other.score) <
             std::tie(hypothesis.complete, hypothesis.score);
    });
    finished.insert(worse, std::move(hypothesis));
    if (finished.size() > beam_) finished.pop_back();
  }

  const ModelConfig& config_;
  std::span<const Source> sources_;
  std::size_t beam_;
  std::vector<Hypotheses> finished_;
  std::vector<std::vector<Node>> history_;
  std::vector<Node> next_;
  std::vector<RowSummary> summaries_;
  std::vector<Candidate> candidates_;
};

}  // namespace

std::vector<Hypotheses> search(Transformer& transformer, const ModelConfig& config,
                               std::span<const Source> sources, std::size_t beam) {
  return BeamSearch(config, sources, beam).run(transformer);
}

}  // namespace teinei::engine
