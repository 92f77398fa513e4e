#include <fmt/core.h>

#include "commands.h"
#include "io/output_file.h"
#include "json/findings.h"
#include "text/unicode.h"

namespace teinei::cli {
namespace {

/// As GitHub's workflow commands need it. A property's value escapes its separators too.
std::string for_github(std::string text, bool property) {
  for (const char c : std::string_view(property ? "%\r\n:," : "%\r\n"))
    text = text::replace_all(text, {&c, 1}, fmt::format("%{:02X}", c));
  return text;
}

std::string render(const CheckReport& report, const std::string& format) {
  if (format == "json") return json::dump(report) + "\n";
  if (format == "sarif") return json::dump_sarif(report, TEINEI_VERSION) + "\n";
  std::string out;
  for (const Error& error : report.errors) {
    if (format == "github")
      out += fmt::format("::error title=teinei::{}\n", for_github(error.what(), false));
  }
  for (const Finding& finding : report.findings) {
    const std::string message = json::message_of(finding);
    out += format == "github" ? fmt::format("::warning file={},line={},col={},title=teinei::{}\n",
                                            for_github(finding.file, true), finding.line,
                                            finding.column, for_github(message, false))
                              : fmt::format("{}:{}:{}: warning: {}\n", finding.file, finding.line,
                                            finding.column, message);
  }
  return out;
}

}  // namespace

int run(const CheckCommand& command) {
  CheckOptions options = command.options;
  options.encoding = command.input.encoding;
  options.threads = command.input.threads;
  options.fix = options.fix || command.diff;
  CheckReport report = check(command.input.files, options);
  std::string out;
  for (const Fix& fix : report.fixes) out += fix.diff;
  const std::size_t fixed = command.diff ? 0 : apply_fixes(report);
  const bool accepts = !command.new_baseline.empty() && report.errors.empty();
  if (accepts) write_baseline(report.findings, command.new_baseline);
  io::write_file("-", command.diff ? out : render(report, command.format));

  for (const std::string& notice : report.notices) fmt::print(stderr, "teinei: {}\n", notice);
  for (const Error& error : report.errors) fmt::print(stderr, "teinei: {}\n", error.what());
  fmt::print(stderr, "{} findings{} in {} texts of {} files{}\n", report.findings.size(),
             accepts ? " accepted" : "", report.strings, report.files,
             fixed > 0 ? fmt::format("; {} fixed", fixed) : "");
  if (!report.errors.empty()) return 2;
  return report.findings.empty() || accepts ? 0 : 1;
}

}  // namespace teinei::cli
