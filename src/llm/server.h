#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "teinei/error.h"

namespace teinei::llm {

/// Servers differ in the sampling fields that they take.
enum class Dialect : std::uint8_t { openai, llama_cpp, vllm, ollama };

struct ServerOptions {
  /// Such as http://localhost:8080/v1.
  std::string url;
  /// Empty for the only one that the server has.
  std::string model;
  /// Requests at once. 0 is enough to fill a llama.cpp server's slots, else 8.
  int parallel = 0;
  int retries = 8;
};

/// The server refused one request for its content. Others may still succeed.
class Refusal : public Error {
 public:
  using Error::Error;
};

/// An OpenAI-compatible server. The key comes from the environment, and no message holds it. Safe
/// on any thread.
class Server {
 public:
  /// Asks the server what it is and which models it has.
  explicit Server(const ServerOptions& options);

  /// Adds the model to `body` and posts it to `route`, such as "/completions". A sampling field
  /// that the server rejects is left out from then on.
  nlohmann::json post(const std::string& route, nlohmann::json body) const;

  [[nodiscard]] const std::string& url() const { return url_; }
  [[nodiscard]] const std::string& model() const { return model_; }
  [[nodiscard]] Dialect dialect() const { return dialect_; }
  [[nodiscard]] int parallel() const { return parallel_; }
  [[nodiscard]] std::vector<std::string> rejected_fields() const;

 private:
  /// Whether the complaint names a field of `body` that can go or be renamed.
  bool learn_from(const std::string& complaint, const nlohmann::json& body) const;
  [[nodiscard]] std::string describe(long status, const std::string& body) const;

  std::string url_;
  std::string key_;
  std::vector<std::string> headers_;
  std::string model_;
  Dialect dialect_ = Dialect::openai;
  int parallel_;
  int retries_;
  mutable std::mutex mutex_;
  /// Each rejected field's other name, or "".
  mutable std::map<std::string, std::string> renamed_;
};

}  // namespace teinei::llm
