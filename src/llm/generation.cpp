#include "llm/generation.h"

#include <fmt/core.h>

#include "text/unicode.h"

namespace teinei::llm {
namespace {
using nlohmann::json;

constexpr int kReasoningTokens = 8192;

json sampling_fields(Dialect dialect, const Request& request) {
  json body{{"temperature", request.temperature},
            {"top_p", request.top_p},
            {"seed", request.seed},
            {"max_tokens", request.max_tokens}};
  if (dialect == Dialect::llama_cpp) {
    // Its defaults add min-p and apply the temperature last; the paper's order is Transformers'.
    body.update(
        {{"top_k", request.top_k}, {"min_p", 0}, {"samplers", {"temperature", "top_k", "top_p"}}});
    std::string symbols;
    for (const char symbol : request.banned) symbols += fmt::format("\\x{:02X}", symbol);
    if (!symbols.empty()) body["grammar"] = "root ::= [^" + symbols + "]*";
  } else if (dialect == Dialect::vllm) {
    if (request.top_k > 0) body["top_k"] = request.top_k;
    if (request.min_tokens > 0) body["min_tokens"] = request.min_tokens;
    for (const char symbol : request.banned) body["bad_words"].push_back(std::string(1, symbol));
  }
  return body;
}

std::string string_at(const json& reply, const char* place) {
  const json::json_pointer pointer(place);
  return reply.contains(pointer) && reply[pointer].is_string() ? reply[pointer].get<std::string>()
                                                               : "";
}

Reply read_reply(const json& reply, const char* text_place) {
  const json::json_pointer count("/usage/completion_tokens");
  Reply result{string_at(reply, text_place),
               reply.contains(count) && reply[count].is_number() ? reply[count].get<int>() : -1,
               string_at(reply, "/choices/0/finish_reason") != "length"};
  // The limit can fall between the bytes of one character.
  while (!result.ended && text::last_code_point(result.text) == U'\uFFFD')
    result.text = text::drop_last_code_point(result.text);
  return result;
}

/// Returns whether there was any. A chat template may have opened the block itself.
bool drop_reasoning(std::string& answer) {
  for (const auto& [open, close] :
       {std::pair<std::string_view, std::string_view>{"<think>", "</think>"},
        {"<thinking>", "</thinking>"},
        {"[THINK]", "[/THINK]"}}) {
    const std::size_t end = answer.rfind(close);
    if (end == std::string::npos && !text::trim(answer).starts_with(open)) continue;
    answer = end == std::string::npos
                 ? ""
                 : std::string(text::trim(std::string_view(answer).substr(end + close.size())));
    return true;
  }
  return false;
}

Reply chat(const Server& server, const Request& request) {
  json body = sampling_fields(server.dialect(), request);
  if (!request.system.empty())
    body["messages"].push_back({{"role", "system"}, {"content", request.system}});
  body["messages"].push_back({{"role", "user"}, {"content", request.prompt}});
  for (bool widened = false;; widened = true) {
    const json answer = server.post("/chat/completions", body);
    Reply reply = read_reply(answer, "/choices/0/message/content");
    const bool reasoned = drop_reasoning(reply.text) || reply.text.empty() ||
                          !string_at(answer, "/choices/0/message/reasoning_content").empty() ||
                          !string_at(answer, "/choices/0/message/reasoning").empty();
    if (reasoned) reply.tokens = -1;
    if (!reasoned || reply.ended || (widened && !reply.text.empty())) return reply;
    if (widened)
      throw Refusal(server.url(), "the model spent every token on reasoning; raise --max-tokens");
    body["max_tokens"] = request.max_tokens + kReasoningTokens;
  }
}

/// llama.cpp has no least length. Drawing again where the model ended too early, with the end
/// ignored up to that length, gives the same distribution, and most samples need one request.
Reply complete(const Server& server, const Request& request) {
  json body = sampling_fields(server.dialect(), request);
  body["prompt"] = request.prompt;
  Reply whole = read_reply(server.post("/completions", body), "/choices/0/text");
  if (server.dialect() != Dialect::llama_cpp || whole.tokens < 0) return whole;
  // Its count includes the end mark.
  whole.tokens -= whole.ended ? 1 : 0;
  if (!whole.ended || whole.tokens >= request.min_tokens) return whole;
  for (const bool forced : {true, false}) {
    const int budget = (forced ? request.min_tokens : request.max_tokens) - whole.tokens;
    if (budget <= 0) break;
    body.update({{"prompt", request.prompt + whole.text},
                 {"max_tokens", budget},
                 {"ignore_eos", forced},
                 {"seed", request.seed + (forced ? 1 : 2)}});
    const Reply more = read_reply(server.post("/completions", body), "/choices/0/text");
    whole = {whole.text + more.text, whole.tokens + more.tokens - (more.ended ? 1 : 0), more.ended};
  }
  return whole;
}

}  // namespace

Reply generate(const Server& server, const Request& request) {
  return request.chat ? chat(server, request) : complete(server, request);
}

std::vector<std::string> shortfalls(const Server& server, const Request& request) {
  const bool llama = server.dialect() == Dialect::llama_cpp;
  const bool vllm = server.dialect() == Dialect::vllm;
  std::vector<std::string> notes;
  if (request.top_k > 0 && !llama && !vllm) notes.emplace_back("The server has no top-k.");
  if (request.min_tokens > 0 && !vllm && (!llama || request.chat))
    notes.emplace_back("The server cannot hold a minimum length.");
  if (!request.banned.empty() && !llama) {
    notes.emplace_back(vllm ? "The server bans the symbols only as tokens of their own."
                            : "The server cannot ban symbols.");
  }
  for (const std::string& field : server.rejected_fields())
    notes.push_back(fmt::format("The server rejected {}, so it was left out.", field));
  return notes;
}

}  // namespace teinei::llm
