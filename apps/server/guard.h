#pragma once

#include "server/http.h"

namespace teinei::server {

/// Decides who may use the server.
class Guard {
 public:
  /// Throws if `host` is open to other machines and there is no key.
  explicit Guard(const std::string& host);

  /// Each throws an HttpError.
  void check_site(const Request& request) const;
  void check_key(const Request& request) const;

 private:
  std::string key_;
};

/// Takes as long whichever byte differs.
bool same_secret(std::string_view given, std::string_view secret);

}  // namespace teinei::server
