#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace teinei::io {

struct HttpRequest {
  std::string url;
  /// "Name: value".
  std::vector<std::string> headers;
  /// With a body it is a POST.
  std::string body;
  bool head_only = false;
  bool follow_redirects = false;
  /// Of a server that sends nothing.
  long patience_seconds = 600;
  /// Takes a successful reply's body in place of `HttpReply::body`.
  std::function<void(long status, std::string_view bytes)> sink;
};

struct HttpReply {
  /// 0 if the exchange broke down, and then `body` says why.
  long status = 0;
  std::string body;
  std::int64_t retry_after_seconds = 0;
  /// Names in lower case.
  std::vector<std::pair<std::string, std::string>> headers;

  [[nodiscard]] bool ok() const { return status >= 200 && status < 300; }
  /// Empty if there is none.
  [[nodiscard]] std::string header(std::string_view name) const;
};

/// Each thread keeps its connections open between calls.
HttpReply fetch(const HttpRequest& request);

/// `fetch` with back-off after a broken exchange, a 408, a 429 or a 5xx. It honours Retry-After.
HttpReply fetch_with_retries(const HttpRequest& request, int retries);

struct Url {
  /// The scheme, host and port, without any user name or password.
  std::string origin;
  std::string host;
  std::string path;
};
/// Throws unless it is an http or https URL.
Url parse_url(const std::string& url);
bool is_loopback(std::string_view host);

}  // namespace teinei::io
