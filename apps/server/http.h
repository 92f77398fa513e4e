#pragma once

#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "server/serve.h"
#include "teinei/error.h"

namespace teinei::server {

struct Request {
  std::string method;
  std::string path;
  /// Names in lower case.
  std::map<std::string, std::string> headers;
  std::multimap<std::string, std::string> query;
  std::string body;

  [[nodiscard]] std::string header(const std::string& name) const;
  /// The query's fields with those of a JSON or form body. A repeated one is a list.
  [[nodiscard]] nlohmann::json fields() const;
  [[nodiscard]] nlohmann::json query_fields() const;
  [[nodiscard]] bool has_form() const;
};

struct Response {
  std::string body;
  std::string type = "application/json";
  unsigned status = 200;
};

/// Any other Error is a 400.
class HttpError : public Error {
 public:
  HttpError(unsigned code, const std::string& message) : Error(message), status(code) {}
  unsigned status;
};

struct Route {
  std::function<Response(const Request&)> answer;
  /// For pages, which hold no data and then ask for the key themselves.
  bool open = false;
};
/// By method and path, such as "GET /health".
using Routes = std::map<std::string, Route>;

/// Adds the page's files, with `index` at "/".
void add_page(Routes& routes, const std::string& index);

/// Makes `listen` the one that sees SIGTERM and SIGINT. Call it before any thread starts.
void hold_stop_signals();

/// Answers until SIGTERM or SIGINT. `announce` gets the address once it listens.
void listen(const Listening& listening, const Routes& routes,
            const std::function<void(const std::string& url)>& announce);

}  // namespace teinei::server
