#include "teinei/check.h"

#include <algorithm>
#include <utility>

#include "check/baseline.h"
#include "check/norms.h"
#include "detect/languages.h"
#include "io/output_file.h"
#include "parallel/workers.h"
#include "text/line_diff.h"

namespace teinei {
namespace checking {
namespace {

struct Located {
  std::size_t offset = 0;
  Finding finding;
  /// Of the file's text; none if the finding cannot be mended.
  std::vector<Edit> edits;
};

/// Adds the suggestion, if rewriting the endings leaves the unit with nothing against the norm.
void suggest(const Source& source, const Entry& entry, const Unit& unit, const Norm& norm,
             Located& located) {
  formats::Segment alone{.part = entry.segment->part};
  alone.text.append(entry.segment->text, unit.span);
  const bool prose = alone.part != formats::Part::string && alone.part != formats::Part::subtitle;
  const Rewrite rewritten = rewrite_segment(
      alone, {.ending = norm.level == Label::informal ? EndingChange::plain : EndingChange::polite,
              .plain = prose ? PlainStyle::written : PlainStyle::fitting});
  formats::Segment after{.part = alone.part};
  after.text.copy(rewritten.text, {0, rewritten.text.size()});
  for (const Unit& left : find_units(after, "", *entry.language)) {
    if (std::ranges::any_of(left.markers,
                            [&](const Evidence& marker) { return norm.rejects(marker.label); }))
      return;
  }
  if (rewritten.edits.empty()) return;
  located.finding.suggestion = rewritten.text;
  for (const Edit& edit : rewritten.edits) {
    const auto in_file = source.document->locate(alone, edit);
    if (!in_file) return located.edits.clear();
    located.edits.push_back(*in_file);
  }
}

std::vector<Located> judge(const Source& source, const Entry& entry, const Norms& norms) {
  std::vector<Located> found;
  if (entry.units.empty()) return found;
  const Norm norm = norms.of(source, entry);
  const formats::Segment& segment = *entry.segment;
  for (const Unit& unit : entry.units) {
    Located located;
    Finding& finding = located.finding;
    for (const Evidence& marker : unit.markers) {
      if (!norm.rejects(marker.label)) continue;
      if (finding.words.empty()) {
        located.offset = segment.text.source_of(marker.span).begin;
        finding = {.file = source.path,
                   .key = segment.key,
                   .locale = entry.locale,
                   .text = std::string(unit.span.of(segment.text.text())),
                   .expected = norm.level,
                   .found = marker.label};
      }
      finding.words.emplace_back(marker.span.of(segment.text.text()));
    }
    if (finding.words.empty()) continue;
    if (entry.language->tag == "ja") suggest(source, entry, unit, norm, located);
    found.push_back(std::move(located));
  }
  return found;
}

void report_on(const Source& source, std::vector<Located> found, const CheckOptions& options,
               Baseline& baseline, CheckReport& report) {
  const text::TextFile& file = source.document->file();
  std::ranges::stable_sort(found, {}, &Located::offset);
  text::Positions positions(file.text());
  std::vector<Edit> edits;
  const std::size_t first = report.findings.size();
  std::optional<std::size_t> last_offset;
  for (Located& located : found) {
    // The words around an ICU message's branches are found once for each branch.
    if (std::exchange(last_offset, located.offset) == located.offset ||
        baseline.accept(located.finding))
      continue;
    std::tie(located.finding.line, located.finding.column) = positions.at(located.offset);
    located.finding.fixed = options.fix && !located.edits.empty();
    edits.insert(edits.end(), located.edits.begin(), located.edits.end());
    report.findings.push_back(std::move(located.finding));
  }
  if (!options.fix || edits.empty()) return;
  try {
    const formats::Document fixed = source.document->edited(edits);
    report.fixes.push_back({source.path, file.bytes(), fixed.file().bytes(),
                            text::diff_lines(source.path, file.text(), fixed.file().text())});
  } catch (const Error& error) {
    report.notices.emplace_back(error.what());
    for (Finding& finding : std::span(report.findings).subspan(first)) finding.fixed = false;
  }
}

CheckReport check_loaded(std::vector<Source>& sources, const CheckOptions& options) {
  std::vector<std::pair<const Source*, Entry*>> entries;
  for (Source& source : sources) {
    for (Entry& entry : source.entries) entries.emplace_back(&source, &entry);
  }
  parallel::for_each_index(entries.size(), options.threads, [&](std::size_t i) {
    Entry& entry = *entries[i].second;
    entry.units = find_units(*entry.segment, entry.source, *entry.language);
  });
  const Norms norms(sources, options.expect);
  std::vector<std::vector<Located>> found(entries.size());
  parallel::for_each_index(entries.size(), options.threads, [&](std::size_t i) {
    found[i] = judge(*entries[i].first, *entries[i].second, norms);
  });

  CheckReport report{.notices = norms.notices(), .strings = entries.size()};
  Baseline baseline(options.baseline);
  auto next = found.begin();
  for (const Source& source : sources) {
    if (source.error) report.errors.push_back(*source.error);
    if (!source.skipped.empty()) report.notices.push_back(source.skipped);
    if (source.entries.empty()) {
      if (source.named && !source.error)
        report.notices.push_back(
            source.path +
            ": it has no text in a language with an address scale; give --lang if it has");
      continue;
    }
    ++report.files;
    std::vector<Located> in_file;
    for (std::size_t i = 0; i < source.entries.size(); ++i)
      std::ranges::move(*next++, std::back_inserter(in_file));
    report_on(source, std::move(in_file), options, baseline, report);
  }
  return report;
}

void validate(const CheckOptions& options) {
  if (!options.language.empty() && require_language(options.language).levels.empty()) {
    throw Error("only languages with an address scale can be checked; see `teinei languages`");
  }
}

}  // namespace
}  // namespace checking

CheckReport check(const std::vector<std::string>& paths, const CheckOptions& options) {
  checking::validate(options);
  auto sources = checking::list_sources(paths, options);
  parallel::for_each_index(sources.size(), options.threads,
                           [&](std::size_t i) { load(sources[i], options); });
  return checking::check_loaded(sources, options);
}

CheckReport check_bytes(const std::string& name, std::string bytes, const CheckOptions& options) {
  checking::validate(options);
  std::vector<checking::Source> sources(1);
  sources[0] = {name, true, std::make_shared<const checking::Policy>()};
  load(sources[0], options, std::move(bytes));
  return checking::check_loaded(sources, options);
}

std::size_t apply_fixes(CheckReport& report) {
  for (const Fix& fix : std::exchange(report.fixes, {})) {
    try {
      apply(fix);
    } catch (const Error& error) {
      report.errors.push_back(error);
      for (Finding& finding : report.findings)
        finding.fixed = finding.fixed && finding.file != fix.file;
    }
  }
  return std::erase_if(report.findings, [](const Finding& finding) { return finding.fixed; });
}

void apply(const Fix& fix) {
  if (text::read_bytes(fix.file) != fix.bytes_before)
    throw Error(fix.file, "it changed while it was checked; run the command again");
  io::write_file(fix.file, fix.bytes);
}

}  // namespace teinei
