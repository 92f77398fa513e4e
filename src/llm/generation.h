#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "llm/server.h"

namespace teinei::llm {

struct Request {
  bool chat = true;
  /// For chat; may be empty.
  std::string system;
  std::string prompt;
  /// 0 for no limit.
  int top_k = 0;
  double top_p = 1;
  double temperature = 0;
  int min_tokens = 0;
  int max_tokens = 150;
  /// ASCII symbols that the text must not hold.
  std::string banned;
  std::uint32_t seed = 1;
};

struct Reply {
  /// Without the prompt or any reasoning.
  std::string text;
  /// -1 if the server does not count them, or counts reasoning too.
  int tokens = -1;
  /// False if it ran into `max_tokens`.
  bool ended = true;
};

/// Holds to as much of `request` as the server can.
Reply generate(const Server& server, const Request& request);

/// What the server could not do of `request`, a sentence each.
std::vector<std::string> shortfalls(const Server& server, const Request& request);

}  // namespace teinei::llm
