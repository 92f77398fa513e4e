#pragma once

// The JSON form of each result, as one line. Spans become code points.

#include <string>
#include <string_view>

#include "teinei/detect.h"
#include "teinei/rewrite.h"
#include "teinei/score.h"
#include "teinei/style.h"
#include "teinei/translate.h"

namespace teinei::json {

void append_string(std::string& out, std::string_view text);
void append(std::string& out, const Detection& detection, std::string_view text);
void append(std::string& out, const Style& style);
void append(std::string& out, const Translation& translation);
/// `label` is that of the new text.
void append(std::string& out, const Rewrite& rewrite, std::string_view original, Label label);
std::string dump(const Score& score);

}  // namespace teinei::json
