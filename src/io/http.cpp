#include "io/http.h"

#include <arpa/inet.h>
#include <curl/curl.h>

#include <algorithm>
#include <chrono>
#include <memory>
#include <random>
#include <thread>

#include "teinei/error.h"
#include "text/unicode.h"

namespace teinei::io {
namespace {

constexpr std::size_t kMaxReplyBytes = std::size_t{64} << 20;
constexpr std::int64_t kLongestWaitSeconds = 600;

struct Exchange {
  CURL* handle;
  const HttpRequest& request;
  HttpReply reply;
  std::exception_ptr failure;
};

std::size_t receive(char* bytes, std::size_t /*one*/, std::size_t size, void* context) {
  Exchange& exchange = *static_cast<Exchange*>(context);
  curl_easy_getinfo(exchange.handle, CURLINFO_RESPONSE_CODE, &exchange.reply.status);
  try {
    if (exchange.request.sink && exchange.reply.ok()) {
      exchange.request.sink(exchange.reply.status, {bytes, size});
    } else if (exchange.reply.body.append(bytes, size).size() > kMaxReplyBytes) {
      throw Error("the server's reply is over 64 MiB; check the address");
    }
  } catch (...) {
    exchange.failure = std::current_exception();
    return 0;
  }
  return size;
}

}  // namespace

std::string HttpReply::header(std::string_view name) const {
  const auto found = std::ranges::find(headers, name, [](const auto& pair) { return pair.first; });
  return found != headers.end() ? found->second : "";
}

HttpReply fetch(const HttpRequest& request) {
  thread_local const std::unique_ptr<CURL, void (*)(CURL*)> owned(curl_easy_init(),
                                                                  curl_easy_cleanup);
  CURL* handle = owned.get();
  curl_easy_reset(handle);
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(nullptr, curl_slist_free_all);
  for (const std::string& header : request.headers) {
    if (header.find_first_of("\r\n") != std::string::npos) {
      throw Error("a key or token holds a line break; set it again without one");
    }
    headers.reset(curl_slist_append(headers.release(), header.c_str()));
  }
  Exchange exchange{handle, request};
  curl_easy_setopt(handle, CURLOPT_URL, request.url.c_str());
  curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(handle, CURLOPT_USERAGENT, "teinei");
  curl_easy_setopt(handle, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(handle, CURLOPT_CONNECTTIMEOUT, 30L);
  curl_easy_setopt(handle, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(handle, CURLOPT_LOW_SPEED_TIME, request.patience_seconds);
  curl_easy_setopt(handle, CURLOPT_FOLLOWLOCATION, request.follow_redirects ? 1L : 0L);
  curl_easy_setopt(handle, CURLOPT_MAXREDIRS, 10L);
  curl_easy_setopt(handle, CURLOPT_NOBODY, request.head_only ? 1L : 0L);
  curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, receive);
  curl_easy_setopt(handle, CURLOPT_WRITEDATA, &exchange);
  if (!request.body.empty()) curl_easy_setopt(handle, CURLOPT_POSTFIELDS, request.body.c_str());
  // A library built on another system does not know where this one keeps its certificates.
  if (const char* bundle = std::getenv("SSL_CERT_FILE"))
    curl_easy_setopt(handle, CURLOPT_CAINFO, bundle);

  const CURLcode result = curl_easy_perform(handle);
  if (exchange.failure) std::rethrow_exception(exchange.failure);
  if (result != CURLE_OK) return {0, curl_easy_strerror(result)};
  HttpReply& reply = exchange.reply;
  curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &reply.status);
  curl_off_t wait = 0;
  curl_easy_getinfo(handle, CURLINFO_RETRY_AFTER, &wait);
  reply.retry_after_seconds = wait;
  for (curl_header* header = nullptr;
       (header = curl_easy_nextheader(handle, CURLH_HEADER, -1, header)) != nullptr;) {
    reply.headers.emplace_back(text::ascii_lower(header->name), header->value);
  }
  return std::move(reply);
}

HttpReply fetch_with_retries(const HttpRequest& request, int retries) {
  thread_local std::minstd_rand random{std::random_device()()};
  double pause = 0.25;
  for (int attempt = 0;; ++attempt) {
    HttpReply reply = fetch(request);
    const bool passing = reply.status == 0 || reply.status == 408 || reply.status == 429 ||
                         (reply.status >= 500 && reply.status != 501);
    if (!passing || attempt >= retries || reply.retry_after_seconds > kLongestWaitSeconds)
      return reply;
    // The jitter keeps parallel requests from all coming back at once.
    const double wait = std::max(static_cast<double>(reply.retry_after_seconds), pause) +
                        std::uniform_real_distribution(0.0, pause / 2)(random);
    std::this_thread::sleep_for(std::chrono::duration<double>(wait));
    pause = std::min(2 * pause, 30.0);
  }
}

Url parse_url(const std::string& url) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(curl_url(), curl_url_cleanup);
  curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0);
  const auto part = [&](CURLUPart which) {
    char* value = nullptr;
    curl_url_get(parsed.get(), which, &value, 0);
    const std::unique_ptr<char, void (*)(void*)> owned(value, curl_free);
    return std::string(value != nullptr ? value : "");
  };
  const std::string scheme = part(CURLUPART_SCHEME);
  if (scheme != "http" && scheme != "https") {
    throw Error("the address is no http or https URL; write it like http://localhost:8080/v1");
  }
  const std::string host = part(CURLUPART_HOST);
  const std::string port = part(CURLUPART_PORT);
  return {scheme + "://" + host + (port.empty() ? "" : ":" + port), host, part(CURLUPART_PATH)};
}

bool is_loopback(std::string_view host) {
  in_addr address{};
  if (inet_pton(AF_INET, std::string(host).c_str(), &address) == 1)
    return ntohl(address.s_addr) >> 24U == 127;
  return host == "localhost" || host == "::1" || host == "[::1]";
}

}  // namespace teinei::io
