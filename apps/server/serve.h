#pragma once

#include <string>

#include "teinei/translate.h"

namespace teinei::server {

struct Listening {
  std::string host = "127.0.0.1";
  int port = 8377;
};

/// Each returns after SIGTERM or SIGINT, once the requests in hand are answered.
void serve(const Listening& listening, const ModelOptions& model);
void serve_annotation(const Listening& listening, const std::string& study);

}  // namespace teinei::server
