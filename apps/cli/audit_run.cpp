#include <fmt/core.h>

#include <algorithm>

#include "audit/run.h"
#include "audit_commands.h"
#include "io/output_file.h"
#include "text/unicode.h"

namespace teinei::cli {
namespace {

bool is_chat_model(const std::string& model) {
  const std::string name = text::ascii_lower(model) + "-";
  return std::ranges::any_of(
      std::array{"instruct", "chat", "-it-", "-it.", "gpt-3.5", "gpt-4", "gpt-5", "gpt-oss",
                 "claude", "gemini"},
      [&](const char* mark) { return name.find(mark) != std::string::npos; });
}

audit::Protocol protocol_of(const AuditRunCommand& command, const std::string& model, bool chat) {
  audit::Protocol protocol{.model = model, .chat = chat, .seed = command.seed};
  protocol.top_k = command.top_k.value_or(protocol.top_k);
  protocol.top_p = command.top_p.value_or(protocol.top_p);
  protocol.temperature = command.temperature.value_or(protocol.temperature);
  protocol.max_tokens = command.max_tokens.value_or(protocol.max_tokens);
  // A chat model's turn is whole when it ends, and its reasoning tags need the banned symbols.
  protocol.min_tokens =
      command.min_tokens.value_or(chat ? 0 : std::min(protocol.min_tokens, protocol.max_tokens));
  protocol.banned = command.banned.value_or(chat ? "" : protocol.banned);
  if (protocol.min_tokens > protocol.max_tokens) throw Error("--min-tokens is above --max-tokens");
  if (std::ranges::any_of(protocol.banned, [](unsigned char c) { return c >= 0x80; }))
    throw Error("--ban takes only ASCII symbols");
  return protocol;
}

audit::RunPlan plan_of(const AuditRunCommand& command, const std::string& model, bool chat_server) {
  const bool chat = command.mode == "auto"
                        ? !command.systems.empty() || chat_server || is_chat_model(model)
                        : command.mode == "chat";
  if (!chat && !command.systems.empty()) throw Error("a system prompt needs --mode chat");
  audit::Protocol protocol = protocol_of(command, model, chat);
  std::string name = command.name.empty() ? model : command.name;
  if (name.ends_with(".gguf")) name = std::filesystem::path(name).stem();
  audit::RunPlan plan{.prompts = audit::choose_prompts(command.prompts, chat)};
  for (const std::string& system : command.systems) {
    const std::size_t mark = system.find_first_of("= ");
    const bool named = mark != std::string::npos && system[mark] == '=';
    protocol.system = named ? system.substr(mark + 1) : system;
    const std::string condition =
        named ? system.substr(0, mark) : fmt::format("system{}", plan.protocols.size() + 1);
    if (!plan.protocols.emplace(name + "+" + condition, protocol).second)
      throw Error(fmt::format("two system prompts are named '{}'", condition));
  }
  if (plan.protocols.empty()) plan.protocols.emplace(name, protocol);
  return plan;
}

void print_cost(const AuditRunCommand& command, const audit::RunPlan& plan) {
  constexpr std::size_t kBytesForAToken = 4;
  const auto samples = audit::missing_samples(command.study, plan);
  std::size_t bytes = 0;
  for (const audit::Generation& sample : samples)
    bytes += sample.prompt.size() + plan.protocols.at(sample.model).system.size();
  const audit::Protocol& protocol = plan.protocols.begin()->second;
  io::write_file(
      "-", fmt::format(
               "{} {} requests, about {} prompt tokens, at most {} new tokens (reasoning aside)\n",
               samples.size(), protocol.chat ? "chat" : "completion", bytes / kBytesForAToken,
               samples.size() * protocol.max_tokens));
}

}  // namespace

int run(const AuditRunCommand& command) {
  if (command.dry_run) {
    print_cost(command, plan_of(command, command.model, false));
    return 0;
  }
  if (command.endpoint.empty())
    throw Error("name the server with --endpoint, such as http://localhost:8080/v1");
  const llm::Server server({command.endpoint, command.model, command.parallel, command.retries});
  // Ollama puts every prompt into the model's chat template.
  const audit::RunPlan plan =
      plan_of(command, server.model(), server.dialect() == llm::Dialect::ollama);
  fmt::print(stderr, "auditing {} by {}, {} requests at once\n", server.model(),
             plan.protocols.begin()->second.chat ? "chat" : "completion", server.parallel());
  audit::run_plan(command.study, plan, server);
  return run(AuditReportCommand{.study = command.study});
}

}  // namespace teinei::cli
