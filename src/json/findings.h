#pragma once

#include <string>

#include "teinei/check.h"

namespace teinei::json {

/// What is wrong and what to write, in one line.
std::string message_of(const Finding& finding);

std::string dump(const CheckReport& report);
/// SARIF 2.1.0.
std::string dump_sarif(const CheckReport& report, std::string_view version);

}  // namespace teinei::json
