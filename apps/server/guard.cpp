#include "server/guard.h"

#include "io/environment.h"
#include "io/http.h"

namespace teinei::server {

bool same_secret(std::string_view given, std::string_view secret) {
  std::size_t difference = given.size() ^ secret.size();
  for (std::size_t i = 0; i < given.size(); ++i)
    difference |= static_cast<unsigned char>(given[i] ^ secret[i % secret.size()]);
  return difference == 0;
}

Guard::Guard(const std::string& host) : key_(io::variable("TEINEI_SERVER_KEY")) {
  if (key_.empty() && !io::is_loopback(host)) {
    throw Error("other machines could reach " + host +
                "; set TEINEI_SERVER_KEY to a secret that clients must send");
  }
}

void Guard::check_site(const Request& request) const {
  const std::string host = text::ascii_lower(request.header("host"));
  const std::string name = host.substr(0, host.ends_with(']') ? host.size() : host.rfind(':'));
  // Another site can point its own name at this machine, but cannot know the key.
  if (key_.empty() && !io::is_loopback(name))
    throw HttpError(403,
                    "the Host header names another machine; to serve it, set TEINEI_SERVER_KEY");
  const std::string origin = text::ascii_lower(request.header("origin"));
  const bool foreign = !origin.empty() && origin != "http://" + host && origin != "https://" + host;
  if (foreign || (request.header("sec-fetch-site").ends_with("-site") && request.path != "/"))
    throw HttpError(403, "other sites' pages cannot use this server");
}

void Guard::check_key(const Request& request) const {
  if (key_.empty()) return;
  const std::string header = request.header("authorization");
  std::string given = header.substr(header.find(' ') + 1);
  // DeepL's older clients send it as a field.
  if (header.empty() && request.path.starts_with("/v2/")) {
    if (const auto field = request.fields().value("auth_key", nlohmann::json()); field.is_string())
      given = field;
  }
  // DeepL answers a wrong key with 403.
  if (!same_secret(given, key_))
    throw HttpError(request.path.starts_with("/v2/") ? 403 : 401,
                    "send the server's key as `Authorization: Bearer KEY`");
}

}  // namespace teinei::server
