#include "llm/server.h"

#include <fmt/format.h>

#include <array>

#include "io/environment.h"
#include "io/http.h"
#include "io/json_file.h"
#include "text/unicode.h"

namespace teinei::llm {
namespace {
using io::variable;
using nlohmann::json;

constexpr int kUsualParallel = 8;

/// OpenAI's key goes only where its owner would expect it to.
std::string key_for(const io::Url& url) {
  if (std::string key = variable("TEINEI_API_KEY"); !key.empty()) return key;
  const std::string base = variable("OPENAI_BASE_URL");
  const bool expected = url.origin == "https://api.openai.com" || io::is_loopback(url.host) ||
                        (base + "/").starts_with(url.origin + "/");
  return expected ? variable("OPENAI_API_KEY") : "";
}

std::string base_path(std::string path) {
  for (const std::string_view route : {"/", "/completions", "/chat"}) {
    if (path.ends_with(route)) path.resize(path.size() - route.size());
  }
  return path.empty() ? "/v1" : path;
}

Dialect dialect_of(const json& model) {
  const json owner = model.value("owned_by", json());
  if (owner == "llamacpp") return Dialect::llama_cpp;
  if (owner == "vllm") return Dialect::vllm;
  return owner == "library" ? Dialect::ollama : Dialect::openai;
}

/// Null unless the reply is a JSON object with that field.
json field_of(const io::HttpReply& reply, const char* name) {
  const json parsed = io::parse_json(reply.body);
  return reply.ok() && parsed.is_object() ? parsed.value(name, json()) : json();
}

}  // namespace

Server::Server(const ServerOptions& options)
    : model_(options.model), parallel_(options.parallel), retries_(options.retries) {
  const io::Url url = io::parse_url(options.url);
  url_ = url.origin + base_path(url.path);
  key_ = key_for(url);
  headers_ = {"Content-Type: application/json"};
  if (!key_.empty()) headers_.push_back("Authorization: Bearer " + key_);

  const io::HttpRequest listing{
      .url = url_ + "/models", .headers = headers_, .patience_seconds = 60};
  io::HttpReply reply = io::fetch(listing);
  // A wrong address fails at once, but a server that is still loading is waited for.
  if (reply.status == 503) reply = io::fetch_with_retries(listing, retries_);
  if (reply.status == 0) throw Error(url_, describe(reply.status, reply.body));
  std::vector<std::string> names;
  for (const json& model : field_of(reply, "data")) {
    if (!model.is_object()) continue;
    names.push_back(model.value("id", ""));
    dialect_ = std::max(dialect_, dialect_of(model));
  }
  if (model_.empty() && names.size() == 1) model_ = names[0];
  if (model_.empty()) {
    if (!reply.ok()) throw Error(url_, describe(reply.status, reply.body));
    names.resize(std::min<std::size_t>(names.size(), 20));
    throw Error(url_, fmt::format("choose a model with --model ({})", fmt::join(names, ", ")));
  }
  if (parallel_ == 0 && dialect_ == Dialect::llama_cpp) {
    const json slots =
        field_of(io::fetch({.url = url.origin + "/props", .headers = headers_}), "total_slots");
    // Those that wait in the server's queue take a slot the moment that it is free.
    if (slots.is_number_unsigned()) parallel_ = std::clamp(slots.get<int>(), 1, 254) + 2;
  }
  if (parallel_ == 0) parallel_ = kUsualParallel;
}

json Server::post(const std::string& route, json body) const {
  body["model"] = model_;
  while (true) {
    {
      const std::scoped_lock lock(mutex_);
      for (const auto& [field, other] : renamed_) {
        if (body.contains(field) && !other.empty()) body[other] = body[field];
        body.erase(field);
      }
    }
    const io::HttpReply reply =
        io::fetch_with_retries({url_ + route, headers_, body.dump()}, retries_);
    if (reply.ok()) {
      const json choices = field_of(reply, "choices");
      if (choices.is_array() && !choices.empty() && choices[0].is_object())
        return json::parse(reply.body);
      throw Refusal(url_, "the reply is not in OpenAI's format; check the address");
    }
    const bool refused = reply.status == 400 || reply.status == 413 || reply.status == 422;
    if (!refused) throw Error(url_, describe(reply.status, reply.body));
    if (!learn_from(reply.body, body)) throw Refusal(url_, describe(reply.status, reply.body));
  }
}

bool Server::learn_from(const std::string& complaint, const json& body) const {
  const std::scoped_lock lock(mutex_);
  if (body.contains("max_tokens") &&
      complaint.find("'max_completion_tokens' instead") != std::string::npos) {
    renamed_["max_tokens"] = "max_completion_tokens";
    return true;
  }
  for (const char* field :
       {"top_k", "min_tokens", "bad_words", "grammar", "seed", "top_p", "temperature"}) {
    if (!body.contains(field) || complaint.find(field) == std::string::npos) continue;
    renamed_[field] = "";
    return true;
  }
  return false;
}

std::vector<std::string> Server::rejected_fields() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> fields;
  for (const auto& [field, other] : renamed_) {
    if (other.empty()) fields.push_back(field);
  }
  return fields;
}

std::string Server::describe(long status, const std::string& body) const {
  if (status == 0) return body + "; check the address and that the server runs";
  // Servers quote a part of a wrong key.
  if (status == 401 || status == 403)
    return fmt::format("HTTP {}; set TEINEI_API_KEY to a key that the server accepts", status);
  const json parsed = io::parse_json(body);
  const json::json_pointer place("/error/message");
  std::string message =
      parsed.contains(place) && parsed[place].is_string() ? parsed[place].get<std::string>() : body;
  if (!key_.empty()) message = text::replace_all(message, key_, "***");
  std::erase_if(message, [](unsigned char c) { return c < ' '; });
  return fmt::format("HTTP {}: {:.300}{}", status, message,
                     status == 404 ? "; check the address, --model and --mode" : "");
}

}  // namespace teinei::llm
