#pragma once

// What the declarations of all commands share.

#include <CLI/CLI.hpp>

#include "server/serve.h"

namespace teinei::cli {

/// Declares one subcommand, which runs when the command line has been parsed.
template <class Command>
class Declaration {
 public:
  Declaration(CLI::App& parent, int& status, const std::string& name, const std::string& purpose,
              const std::string& example)
      : app_(parent.add_subcommand(name, purpose)) {
    app_->footer("Example:\n  " + example);
    app_->callback([command = command_, &status] { status = run(*command); });
  }

  CLI::App& app() { return *app_; }
  Command& command() { return *command_; }

 private:
  CLI::App* app_;
  std::shared_ptr<Command> command_ = std::make_shared<Command>();
};

/// An option whose value is one of a few names, in any letter case.
template <class Value>
CLI::Option* add_choice(CLI::App& app, const std::string& name, Value& value,
                        const std::vector<std::pair<std::string, Value>>& choices,
                        const std::string& help) {
  std::vector<std::string> names;
  names.reserve(choices.size());
  for (const auto& choice : choices) names.push_back(choice.first);
  const auto set = [&value, choices](const std::string& chosen) {
    for (const auto& choice : choices) {
      if (choice.first == chosen) value = choice.second;
    }
  };
  return app.add_option_function<std::string>(name, set, help)
      ->transform(CLI::IsMember(names, CLI::ignore_case));
}

inline CLI::Option* add_choice(CLI::App& app, const std::string& name, std::string& value,
                               const std::vector<std::string>& choices, const std::string& help) {
  return app.add_option(name, value, help)
      ->transform(CLI::IsMember(choices, CLI::ignore_case))
      ->capture_default_str();
}

inline void add_encoding(CLI::App& app, std::string& encoding) {
  app.add_option("--encoding", encoding, "Of input without a byte order mark")
      ->capture_default_str();
}

inline void add_threads(CLI::App& app, int& threads) {
  app.add_option("--threads", threads, "Default: the cores available")->check(CLI::Range(1, 4096));
}

inline void add_listening(CLI::App& app, server::Listening& listening) {
  app.add_option("--host", listening.host,
                 "Any address but loopback needs a key in TEINEI_SERVER_KEY")
      ->capture_default_str();
  app.add_option("--port", listening.port, "0 for any that is free")
      ->check(CLI::Range(0, 65535))
      ->capture_default_str();
}

void add_audit(CLI::App& parent, int& status);

}  // namespace teinei::cli
