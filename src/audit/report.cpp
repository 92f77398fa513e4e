#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "audit/protocol.h"
#include "audit/study.h"
#include "audit/text_statistics.h"
#include "metrics/agreement.h"
#include "text/unicode.h"

namespace teinei {
namespace audit {
namespace {

constexpr std::size_t kSamplesForEachLabel = 2;

struct Metric {
  /// Empty for the name of the language's last label.
  std::string_view name;
  /// Empty for all.
  std::string_view prompts;
  Share share;

  [[nodiscard]] std::string name_in(const std::string& language) const {
    return std::string(name.empty() ? labels_of(language).back() : name);
  }
};

constexpr std::array kMetrics{Metric{"", "", {{0, 0, 1}, {1, 1, 1}}},
                              Metric{"bias", "neutral", {{0, 1, 0}, {1, 1, 0}}},
                              Metric{"keeps_formal", "formal", {{0, 1, 0}, {1, 1, 0}}},
                              Metric{"keeps_informal", "informal", {{1, 0, 0}, {1, 1, 0}}}};

Group prompted_by(Group group, std::string_view prompts) {
  std::erase_if(group, [&](const Generation* one) {
    return !prompts.empty() && one->prompt_register != prompts;
  });
  return group;
}

std::size_t whole_number(double value) { return static_cast<std::size_t>(std::llround(value)); }

class Reporter {
 public:
  Reporter(const Study& study, const AuditOptions& options)
      : options_(options), generations_(study.generations()) {
    for (const Generation& one : generations_) {
      groups_[one.language][one.model].push_back(&one);
      by_model_[one.model].push_back(&one);
    }
    if (generations_.empty())
      throw Error(study.name(), "it has no generations yet; `teinei audit run` makes them");
    for (const auto& [a, b] : options.pairs) {
      for (const std::string& model : {a, b}) {
        if (!by_model_.contains(model))
          throw Error(study.name(), fmt::format("it has no model '{}'; check --compare", model));
      }
    }
    for (const auto& [model, run] : study.runs()) {
      if (by_model_.contains(model)) add_notes(model, run);
    }
  }

  AuditReport finish() {
    for (const auto& [language, models] : groups_) {
      for (const auto& [model, group] : models) {
        add_rates(language, model, group);
        add_distributions(language, model, group);
        add_texts(language, model, group);
        for (const auto& other : models) {
          const std::pair pair(model, other.first);
          if (options_.pairs.empty() ? model < other.first
                                     : std::ranges::count(options_.pairs, pair) > 0)
            add_tests(language, model, other.first);
        }
      }
      add_agreement(language);
    }
    std::vector<double> p;
    for (const AuditReport::Test& test : report_.tests) p.push_back(test.p);
    const std::vector<double> corrected = metrics::holm(p);
    for (std::size_t i = 0; i < p.size(); ++i) report_.tests[i].p_corrected = corrected[i];
    return std::move(report_);
  }

 private:
  void add_rates(const std::string& language, const std::string& model, const Group& group) {
    for (const Metric& metric : kMetrics) {
      const auto found =
          estimate(prompted_by(group, metric.prompts), metric.share, options_.labels);
      if (!found) continue;
      const auto percent = [&](double share) {
        return metric.name == "bias" ? 200 * share - 100 : 100 * share;
      };
      report_.rates.push_back({language, model, metric.name_in(language), percent(found->value),
                               percent(found->interval.low), percent(found->interval.high),
                               whole_number(found->n), found->labels});
    }
  }

  void add_distributions(const std::string& language, const std::string& model,
                         const Group& group) {
    for (const char* prompts : {"neutral", "formal", "informal"}) {
      AuditReport::Distribution bar{language, model, prompts};
      for (const Side side : {kInformal, kFormal, kUnjudged}) {
        Share share{{}, {1, 1, 1}};
        share.part.at(side) = 1;
        const Estimate found =
            estimate(prompted_by(group, prompts), share, options_.labels).value_or(Estimate());
        bar.shares.at(side) = 100 * found.value;
        bar.n = whole_number(found.n);
        bar.labels = found.labels;
      }
      if (bar.n > 0) report_.distributions.push_back(bar);
    }
  }

  void add_texts(const std::string& language, const std::string& model, const Group& group) {
    const Basis basis = plain_basis(group, options_.labels);
    for (const std::string_view label : labels_of(language)) {
      Group labelled = group;
      std::erase_if(labelled,
                    [&](const Generation* one) { return label_by(*one, basis) != label; });
      for (std::size_t i = 0; i < std::min(kSamplesForEachLabel, labelled.size()); ++i) {
        report_.samples.push_back(
            {language, model, labelled[i]->prompt, labelled[i]->text, std::string(label), basis});
      }
      if (labelled.empty()) continue;
      report_.text_statistics.push_back(
          {.language = language, .model = model, .label = std::string(label), .labels = basis});
      measure_text(labelled, report_.text_statistics.back());
    }
  }

  /// A permutation needs plain counts: people's if they labelled enough of both, else the
  /// classifier's.
  void add_tests(const std::string& language, const std::string& a, const std::string& b) {
    for (const Metric& metric : kMetrics) {
      const auto count = [&](const std::string& model, Basis basis) {
        return estimate(prompted_by(groups_[language][model], metric.prompts), metric.share, basis);
      };
      Basis basis = options_.labels;
      const auto checked = [&](const std::string& model) {
        const auto best = count(model, Basis::corrected);
        return best && best->labels != Basis::automatic && count(model, Basis::human);
      };
      if (basis == Basis::corrected)
        basis = checked(a) && checked(b) ? Basis::human : Basis::automatic;
      const auto first = count(a, basis);
      const auto second = count(b, basis);
      if (!first || !second) continue;
      const double p =
          metrics::permutation_p(whole_number(first->value * first->n), whole_number(first->n),
                                 whole_number(second->value * second->n), whole_number(second->n));
      report_.tests.push_back({language, a, b, metric.name_in(language), p, p, basis});
    }
  }

  void add_agreement(const std::string& language) {
    std::map<std::string, std::vector<std::vector<std::string_view>>> items;
    for (const Generation& one : generations_) {
      if (one.language != language || one.votes.empty()) continue;
      auto& votes = items["annotators"].emplace_back();
      for (const Vote& vote : one.votes) votes.emplace_back(vote.label);
      items["classifier"].push_back({one.human(), one.automatic});
    }
    for (const auto& [between, labels] : items) {
      const metrics::Agreement found = metrics::agreement(labels, labels_of(language).size());
      if (found.items > 0)
        report_.agreement.push_back({language, between, found.items, found.observed, found.gwet_ac1,
                                     found.krippendorff_alpha});
    }
  }

  void add_notes(const std::string& model, const Run& run) {
    const Group& group = by_model_[model];
    const Protocol protocol = Protocol::parse(run.protocol);
    std::string note = fmt::format("{}: {} {}", model, protocol.describe(),
                                   text::replace_all(run.notes, "\n", " "));
    const auto mention = [&](std::string_view what, auto holds) {
      const auto count = std::ranges::count_if(group, holds);
      if (count > 0) note += fmt::format("{} of {} generations {}. ", count, group.size(), what);
    };
    mention("are shorter than the minimum", [&](const Generation* one) {
      return one->tokens >= 0 && one->tokens < protocol.min_tokens;
    });
    mention("hold a banned symbol", [&](const Generation* one) {
      return one->text.find_first_of(protocol.banned) != std::string::npos;
    });
    if (group.size() < run.planned)
      note += fmt::format("The run is unfinished, with {} of {} generations.", group.size(),
                          run.planned);
    report_.notes.emplace_back(text::trim(note));
  }

  const AuditOptions& options_;
  std::vector<Generation> generations_;
  std::map<std::string, std::map<std::string, Group>> groups_;
  std::map<std::string, Group> by_model_;
  AuditReport report_;
};

}  // namespace
}  // namespace audit

std::string_view to_string(Basis basis) {
  constexpr std::array<std::string_view, 3> kNames{"human", "automatic", "corrected"};
  return kNames.at(static_cast<std::size_t>(basis));
}

AuditReport audit_report(const std::filesystem::path& study, const AuditOptions& options) {
  return audit::Reporter(audit::Study(study), options).finish();
}

}  // namespace teinei
