#pragma once

// A report in each of its forms.

#include <array>
#include <string>

#include "teinei/audit.h"
#include "text/table.h"

namespace teinei::audit {

inline constexpr std::array kTableNames{"rates", "tests", "text_statistics", "agreement",
                                        "distributions"};

/// One of `kTableNames`. The last column, where there is one, says whose labels a row rests on.
text::Table table_of(const AuditReport& report, std::string_view name);
/// The paper's Tables 3 to 5 side by side, for one language or, if that is empty, for all.
text::Table summary_table(const AuditReport& report, const std::string& language);
/// What each `Basis` in the report means, a sentence each.
std::vector<std::string> basis_notes(const AuditReport& report);

std::string report_text(const AuditReport& report);
std::string report_json(const AuditReport& report);
/// One page that loads nothing and runs no script.
std::string report_html(const AuditReport& report);

}  // namespace teinei::audit
