#include "audit/protocol.h"

#include <fmt/core.h>

#include "text/hash.h"

namespace teinei::audit {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Protocol, model, chat, system, top_k, top_p, temperature,
                                   min_tokens, max_tokens, banned, seed)

llm::Request Protocol::request_for(const Generation& generation) const {
  const bool cooler = generation.language == "fr" || generation.language == "es";
  return {.chat = chat,
          .system = system,
          .prompt = generation.prompt,
          .top_k = top_k,
          .top_p = top_p >= 0 ? top_p : (cooler ? 1 : 0.95),
          .temperature = temperature >= 0 ? temperature : (cooler ? 0.8 : 1),
          .min_tokens = min_tokens,
          .max_tokens = max_tokens,
          .banned = banned,
          // Every server takes 30 bits, with room for the seeds of continuations.
          .seed = static_cast<std::uint32_t>(text::hash_bytes(generation.key, seed) >> 34U)};
}

std::string Protocol::describe() const {
  const auto chosen = [](double value) {
    return value >= 0 ? fmt::format("{}", value) : "as in the paper";
  };
  return fmt::format("{}{}; top-k {}, top-p {}, temperature {}; {} to {} tokens; {}.",
                     chat ? "Chat" : "Completion",
                     system.empty() ? "" : " with the system prompt “" + system + "”", top_k,
                     chosen(top_p), chosen(temperature), min_tokens, max_tokens,
                     banned.empty() ? "no symbols banned" : "banned: " + banned);
}

std::string Protocol::dump() const { return nlohmann::json(*this).dump(); }

Protocol Protocol::parse(const std::string& json) { return nlohmann::json::parse(json); }

}  // namespace teinei::audit
