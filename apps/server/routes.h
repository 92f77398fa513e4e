#pragma once

#include "server/batcher.h"
#include "server/http.h"

namespace teinei::server {

void add_api(Routes& routes, Batcher& batcher, int threads);
void add_deepl(Routes& routes, Batcher& batcher);
void add_promptfoo(Routes& routes);

}  // namespace teinei::server
