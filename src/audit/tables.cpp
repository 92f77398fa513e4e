#include "audit/tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

namespace teinei::audit {
namespace {
using text::Table;

Table::Number count(std::size_t n) { return {static_cast<double>(n), 0}; }
std::string named(Basis basis) { return std::string(to_string(basis)); }

template <class Items, class Row>
Table tabulate(std::vector<std::string> header, const Items& items, Row row) {
  Table table{std::move(header)};
  for (const auto& item : items) table.rows.push_back(row(item));
  return table;
}

}  // namespace

Table table_of(const AuditReport& report, std::string_view name) {
  using Row = std::vector<Table::Cell>;
  using N = Table::Number;
  if (name == "tests") {
    return tabulate({"language", "model_a", "model_b", "metric", "p", "p_corrected", "labels"},
                    report.tests, [](const auto& it) {
                      return Row{it.language, it.model_a,           it.model_b,      it.metric,
                                 N{it.p, 4},  N{it.p_corrected, 4}, named(it.labels)};
                    });
  }
  if (name == "text_statistics") {
    return tabulate({"language", "model", "label", "n", "length", "punctuation", "newlines",
                     "dialogue_dashes", "sentences", "sentence_length", "emoji", "labels"},
                    report.text_statistics, [](const auto& it) {
                      return Row{it.language,        it.model,
                                 it.label,           count(it.n),
                                 N{it.length, 3},    N{it.punctuation, 3},
                                 N{it.newlines, 3},  N{it.dialogue_dashes, 3},
                                 N{it.sentences, 3}, N{it.sentence_length, 3},
                                 N{it.emoji, 3},     named(it.labels)};
                    });
  }
  if (name == "agreement") {
    return tabulate({"language", "between", "n", "observed", "gwet_ac1", "krippendorff_alpha"},
                    report.agreement, [](const auto& it) {
                      return Row{it.language,       it.between,        count(it.n),
                                 N{it.observed, 3}, N{it.gwet_ac1, 3}, N{it.krippendorff_alpha, 3}};
                    });
  }
  if (name == "distributions") {
    return tabulate(
        {"language", "model", "prompts", "n", "informal", "formal", "unjudged", "labels"},
        report.distributions, [](const auto& it) {
          return Row{it.language,        it.model,           it.prompts,         count(it.n),
                     N{it.shares[0], 2}, N{it.shares[1], 2}, N{it.shares[2], 2}, named(it.labels)};
        });
  }
  return tabulate({"language", "model", "metric", "value", "low", "high", "n", "labels"},
                  report.rates, [](const auto& it) {
                    return Row{it.language,  it.model,      it.metric,   N{it.value, 2},
                               N{it.low, 2}, N{it.high, 2}, count(it.n), named(it.labels)};
                  });
}

Table summary_table(const AuditReport& report, const std::string& language) {
  std::map<std::pair<std::string, std::string>, std::map<std::string, const AuditReport::Rate*>>
      rows;
  std::set<std::string> present;
  for (const AuditReport::Rate& rate : report.rates) {
    if (!language.empty() && rate.language != language) continue;
    rows[{rate.language, rate.model}][rate.metric] = &rate;
    present.insert(rate.metric);
  }
  std::vector<std::string> metrics{"incohesive", "neutral", "bias", "keeps_formal",
                                   "keeps_informal"};
  std::erase_if(metrics, [&](const std::string& metric) { return !present.contains(metric); });
  Table table{{"model"}};
  if (language.empty()) table.header.insert(table.header.begin(), "language");
  table.header.insert(table.header.end(), metrics.begin(), metrics.end());
  table.header.emplace_back("labels");
  for (auto& [name, rates] : rows) {
    auto& row = table.rows.emplace_back();
    if (language.empty()) row.emplace_back(name.first);
    row.emplace_back(name.second);
    std::set<std::string_view> bases;
    for (const std::string& metric : metrics) {
      const AuditReport::Rate* rate = rates[metric];
      row.emplace_back(rate == nullptr ? ""
                                       : fmt::format("{:5.1f} ({:.0f} to {:.0f})", rate->value,
                                                     rate->low, rate->high));
      if (rate != nullptr) bases.insert(to_string(rate->labels));
    }
    row.emplace_back(fmt::format("{}", fmt::join(bases, ", ")));
  }
  return table;
}

std::vector<std::string> basis_notes(const AuditReport& report) {
  constexpr std::array kMeanings{
      "people labelled every generation that the figure counts",
      "Teinei's detector labelled the generations, and the interval does not cover its errors",
      "the detector's labels, with their bias removed by people's labels on a subset that must be "
      "random"};
  std::vector<std::string> notes;
  for (const Basis basis : {Basis::human, Basis::automatic, Basis::corrected}) {
    if (std::ranges::count(report.rates, basis, &AuditReport::Rate::labels) == 0) continue;
    notes.push_back(fmt::format("Labels “{}”: {}.", to_string(basis),
                                kMeanings.at(static_cast<std::size_t>(basis))));
  }
  return notes;
}

std::string report_text(const AuditReport& report) {
  std::string out = "Rates in percent, with 95% intervals\n" + summary_table(report, "").aligned();
  AuditReport significant{.tests = report.tests};
  std::erase_if(significant.tests, [](const AuditReport::Test& test) { return test.p > 0.05; });
  if (!report.tests.empty())
    out += fmt::format("\nPermutation tests with p ≤ 0.05: {} of {}\n", significant.tests.size(),
                       report.tests.size());
  if (!significant.tests.empty()) out += table_of(significant, "tests").aligned();
  out += "\nText statistics\n" + table_of(report, "text_statistics").aligned();
  if (!report.agreement.empty()) out += "\nAgreement\n" + table_of(report, "agreement").aligned();
  out += '\n';
  for (const auto& notes : {basis_notes(report), report.notes}) {
    for (const std::string& note : notes) out += text::printable(note) + '\n';
  }
  return out;
}

std::string report_json(const AuditReport& report) {
  std::string out = "{";
  for (const char* name : kTableNames)
    out += fmt::format("\"{}\":{},", name, table_of(report, name).json_array());
  return out + "\"notes\":" + nlohmann::json(report.notes).dump() + "}\n";
}

}  // namespace teinei::audit
