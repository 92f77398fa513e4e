#include <fmt/core.h>

#include <set>

#include "audit/generation.h"
#include "audit/tables.h"
#include "detect/languages.h"
#include "text/data_table.h"
#include "text/unicode.h"

namespace teinei::audit {
namespace {
using text::escape_html;

/// One language's rows, without the column that would repeat it.
text::Table rows_in(const AuditReport& report, std::string_view name, const std::string& language) {
  text::Table table = table_of(report, name);
  std::erase_if(table.rows,
                [&](const auto& row) { return std::get<std::string>(row[0]) != language; });
  table.header.erase(table.header.begin());
  for (auto& row : table.rows) row.erase(row.begin());
  return table;
}

std::string bars(const AuditReport& report, const std::string& language) {
  const auto labels = labels_of(language);
  const std::array<std::string_view, 3> names{
      "informal", labels.size() > 3 ? "polite or formal" : "formal", labels.back()};
  constexpr std::array kOrder{kFormal, kInformal, kUnjudged};
  std::string out = "<p class=legend>";
  for (const Side side : kOrder)
    out +=
        fmt::format("<span><i class=side{}></i>{}</span>", static_cast<int>(side), names.at(side));
  out += "</p><div class=charts>";
  for (const char* prompts : {"neutral", "formal", "informal"}) {
    std::string chart;
    for (const AuditReport::Distribution& bar : report.distributions) {
      if (bar.language != language || bar.prompts != prompts) continue;
      chart += fmt::format("<div class=name>{} <small>n = {}, {}</small></div><div class=bar>",
                           escape_html(bar.model), bar.n, to_string(bar.labels));
      for (const Side side : kOrder) {
        const double share = bar.shares.at(side);
        chart += fmt::format(
            R"(<span class=side{0} style="width:{1:.2f}%" title="{2}: {1:.1f}%">{3}</span>)",
            static_cast<int>(side), share, names.at(side),
            share >= 7 ? fmt::format("{:.0f}", share) : "");
      }
      chart += "</div>\n";
    }
    if (!chart.empty())
      out += fmt::format("<figure><figcaption>After {} prompts</figcaption>{}</figure>\n", prompts,
                         chart);
  }
  return out + "</div>\n";
}

std::string samples(const AuditReport& report, const std::string& language) {
  std::string out;
  for (const AuditReport::Sample& sample : report.samples) {
    if (sample.language != language) continue;
    out += fmt::format(
        "<blockquote><header><i class=side{}></i>{} <small>{}, {} label</small></header>"
        "<p lang={} dir={}><span class=prompt>{}</span>{}</p></blockquote>\n",
        static_cast<int>(side_of(sample.label)), sample.label, escape_html(sample.model),
        to_string(sample.labels), language, language == "ar" ? "rtl" : "ltr",
        escape_html(sample.prompt), escape_html(text::trim(sample.text)));
  }
  return "<div class=samples>" + out + "</div>";
}

std::string section(const AuditReport& report, const std::string& language) {
  const Language& known = require_language(language);
  std::string out = fmt::format("<section id={}><h2>{} <small>{} scale</small></h2>\n", known.tag,
                                known.name, known.has_style ? "style" : "address");
  out += summary_table(report, language).html() + bars(report, language);
  for (const auto& [name, title] : {std::pair("tests", "Permutation tests between models"),
                                    {"text_statistics", "Text statistics"},
                                    {"agreement", "Agreement"}}) {
    const text::Table table = rows_in(report, name, language);
    if (!table.rows.empty())
      out += fmt::format("<details><summary>{}</summary>{}</details>\n", title, table.html());
  }
  return out + "<details><summary>Generations drawn at random, each under its prompt</summary>" +
         samples(report, language) + "</details></section>\n";
}

}  // namespace

std::string report_html(const AuditReport& report) {
  std::set<std::string> languages;
  for (const AuditReport::Rate& rate : report.rates)
    languages.emplace(require_language(rate.language).tag);
  std::string body = "<ul class=notes>";
  for (const auto& notes : {basis_notes(report), report.notes}) {
    for (const std::string& note : notes) body += "<li>" + escape_html(note) + "</li>\n";
  }
  body += "</ul><nav>";
  for (const std::string& tag : languages)
    body += fmt::format("<a href=#{}>{}</a>", tag, require_language(tag).name);
  body += "</nav>\n";
  for (const std::string& tag : languages) body += section(report, tag);
  return text::replace_all(text::embedded_file("audit/report.html"), "<!-- report -->", body);
}

}  // namespace teinei::audit
