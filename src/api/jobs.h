#pragma once

// The jobs that the server and Python share. Each text gets one JSON object, as on the command
// line.

#include <span>

#include "api/options.h"
#include "teinei/languages.h"

namespace teinei::api {

using Texts = std::span<const std::string_view>;
using Results = std::vector<std::string>;

struct Detections {
  const Language* language = nullptr;
  bool style = false;
  Results results;
};

/// Options: lang, scale, method, source. Without `lang`, the texts' language is identified.
Detections detect(Texts texts, Options& options, int threads);
Results rewrite(Texts texts, Options& options, int threads);
Results results_of(const std::vector<Translation>& translations);

}  // namespace teinei::api
