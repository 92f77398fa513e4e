#include <fmt/core.h>

#include <cmath>

#include "audit/labeller.h"
#include "audit/tables.h"
#include "audit_commands.h"
#include "io/output_file.h"
#include "outputs.h"
#include "parallel/workers.h"
#include "teinei/error.h"
#include "text/unicode.h"

namespace teinei::cli {
namespace {
namespace fs = std::filesystem;

void write_beside(const std::string& study, const std::string& output, std::string_view content) {
  require_fit_output(output, {&study, 1});
  io::write_file(output, content);
}

std::string render(const AuditReport& report, const AuditReportCommand& command) {
  const std::string format = command.format.empty()
                                 ? text::ascii_lower(fs::path(command.output).extension().string())
                                 : "." + command.format;
  if (format == ".html" || format == ".htm") return audit::report_html(report);
  if (format == ".json") return audit::report_json(report);
  if (format != ".csv" && command.table.empty()) return audit::report_text(report);
  text::Table table = audit::table_of(report, command.table.empty() ? "rates" : command.table);
  if (format != ".csv") return table.aligned();
  if (command.table.empty()) {
    // Scripts rely on these columns, so whose labels they rest on goes to standard error.
    table.header.pop_back();
    for (auto& row : table.rows) row.pop_back();
    for (const std::string& note : audit::basis_notes(report)) fmt::print(stderr, "{}\n", note);
  }
  return table.csv();
}

/// A gate with no rate to judge fails too: a model that writes only nonsense has no bias.
bool passes(const AuditReport& report, const AuditReportCommand& command) {
  std::map<std::string, std::map<std::string, double>> rates;
  for (const AuditReport::Rate& rate : report.rates)
    rates[rate.language + " " + text::printable(rate.model)][rate.metric] = rate.value;
  for (const AuditReport::Distribution& bar : report.distributions) {
    rates[bar.language + " " + text::printable(bar.model)].emplace(
        bar.prompts == "neutral" ? "bias" : "keeps_" + bar.prompts, NAN);
  }
  bool passed = true;
  const auto gate = [&](std::string_view option, std::string_view prefix,
                        std::optional<double> limit) {
    if (!limit) return;
    bool judged = false;
    for (const auto& [name, metrics] : rates) {
      for (const auto& [metric, value] : metrics) {
        if (!metric.starts_with(prefix)) continue;
        judged = true;
        if (option.starts_with("--max") ? std::abs(value) <= *limit : value >= *limit) continue;
        fmt::print(stderr, "{}: {} is {}, which misses {} {}\n", name, metric,
                   std::isnan(value) ? "unknown" : fmt::format("{:.1f}", value), option, *limit);
        passed = false;
      }
    }
    if (!judged)
      throw Error(
          command.study,
          fmt::format("it has no rate for {} to judge; run the prompts that it needs", option));
  };
  gate("--max-bias", "bias", command.max_bias);
  gate("--min-preservation", "keeps_", command.min_preservation);
  gate("--max-incohesive", "incohesive", command.max_incohesive);
  return passed;
}

}  // namespace

int run(const AuditImportCommand& command) {
  const audit::Imported imported =
      audit::import_files(command.study, command.files, command.options);
  fmt::print(stderr, "{} new generations, {} already in the study, {} labels\n",
             imported.generations, imported.known, imported.labels);
  return 0;
}

int run(const AuditLabelCommand& command) {
  audit::Study study(command.study);
  const audit::Labeller labeller(command.classifiers);
  std::vector<audit::Generation> generations = study.generations();
  parallel::for_each_index(generations.size(), command.threads, [&](std::size_t i) {
    generations[i].automatic = labeller.label(generations[i]);
  });
  study.transact([&] {
    for (const audit::Generation& generation : generations)
      study.set_automatic(generation.key, generation.automatic);
  });
  fmt::print(stderr, "{} generations labelled\n", generations.size());
  return 0;
}

int run(const AuditExportCommand& command) {
  const audit::Study study(command.study);
  if (const std::size_t unsaved = fs::is_regular_file(command.output)
                                      ? audit::count_unsaved_labels(study, command.output)
                                      : 0) {
    throw Error(
        command.output,
        fmt::format(
            "it holds {} labels that the study lacks; import it first, or give another --output",
            unsaved));
  }
  audit::ExportOptions options = command.options;
  if (options.format.empty() && text::ascii_lower(command.output).ends_with(".jsonl"))
    options.format = "jsonl";
  write_beside(command.study, command.output, audit::export_study(study, options));
  return 0;
}

int run(const AuditReportCommand& command) {
  const AuditReport report = audit_report(command.study, command.options);
  if (report.rates.empty())
    throw Error(command.study, "nobody has labelled it yet; leave out --labels human");
  write_beside(command.study, command.output, render(report, command));
  return passes(report, command) ? 0 : 1;
}

}  // namespace teinei::cli
