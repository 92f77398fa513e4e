#pragma once

#include "audit/estimate.h"

namespace teinei::audit {

/// The paper's Table 9 for generations of one language, model and label. It fills the numbers.
void measure_text(const Group& group, AuditReport::TextStatistics& statistics);

}  // namespace teinei::audit
