#include <fmt/core.h>
#include <malloc.h>
#include <microhttpd.h>
#include <netdb.h>

#include <atomic>
#include <csignal>
#include <cstring>
#include <optional>
#include <thread>

#include "server/guard.h"
#include "text/unicode.h"

namespace teinei::server {
namespace {

constexpr std::size_t kMaxBodyBytes = std::size_t{8} << 20;
constexpr std::size_t kMaxBytesInHand = std::size_t{64} << 20;
constexpr std::size_t kMaxRequestsInHand = 256;
constexpr unsigned kMaxConnections = 900;
constexpr unsigned kIdleSeconds = 30;
constexpr auto kGrace = std::chrono::seconds(60);

struct Shared {
  const Routes& routes;
  Guard guard;
  std::atomic<std::size_t> requests = 0;
  std::atomic<std::size_t> bytes = 0;
  std::atomic<bool> stopping = false;
};

/// From a request's headers until its reply is sent.
struct Exchange {
  explicit Exchange(Shared& all) : shared(all) { ++shared.requests; }
  ~Exchange() {
    shared.bytes -= request.body.size();
    --shared.requests;
  }
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;

  Shared& shared;
  Request request;
  /// Once it is set, the rest of the body is read and dropped, so that the client sees the reply.
  std::optional<Response> refusal;
  std::size_t dropped = 0;
};

Response failure(unsigned status, const std::string& message) {
  return {.body = nlohmann::json{{"message", message}}.dump(
              -1, ' ', false, nlohmann::json::error_handler_t::replace),
          .status = status};
}
Response too_large() { return failure(413, "the body is over 8 MiB; send less at once"); }
Response too_busy() { return failure(429, "the server is busy; try again in a moment"); }

Response answer(const Shared& shared, const Request& request) {
  try {
    shared.guard.check_site(request);
    const auto route = shared.routes.find((request.method == "HEAD" ? "GET" : request.method) +
                                          " " + request.path);
    if (route == shared.routes.end()) {
      const bool other = shared.routes.contains("GET " + request.path) ||
                         shared.routes.contains("POST " + request.path);
      return other ? failure(405, "the route takes another method")
                   : failure(404, "no such route; /openapi.json lists them");
    }
    if (!route->second.open) shared.guard.check_key(request);
    return route->second.answer(request);
  } catch (const HttpError& error) {
    return failure(error.status, error.what());
  } catch (const Error& error) {
    return failure(400, error.what());
  } catch (const std::exception&) {
    // Its message might quote the user's text.
    return failure(500, "the server failed");
  }
}

MHD_Result send(MHD_Connection* connection, Response response, bool last) {
  MHD_Response* reply = MHD_create_response_from_buffer(response.body.size(), response.body.data(),
                                                        MHD_RESPMEM_MUST_COPY);
  MHD_add_response_header(reply, "Content-Type", response.type.c_str());
  MHD_add_response_header(reply, "X-Content-Type-Options", "nosniff");
  MHD_add_response_header(reply, "Cache-Control", "no-store");
  if (response.type.starts_with("text/html")) {
    MHD_add_response_header(reply, "Content-Security-Policy",
                            "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
                            "frame-ancestors 'none'");
  }
  if (response.status == 429) MHD_add_response_header(reply, "Retry-After", "1");
  if (last) MHD_add_response_header(reply, "Connection", "close");
  const MHD_Result result = MHD_queue_response(connection, response.status, reply);
  MHD_destroy_response(reply);
  return result;
}

MHD_Result add_value(void* context, MHD_ValueKind kind, const char* name, const char* value) {
  Request& request = *static_cast<Request*>(context);
  if (kind == MHD_HEADER_KIND)
    request.headers[text::ascii_lower(name)] = value != nullptr ? value : "";
  if (kind == MHD_GET_ARGUMENT_KIND) request.query.emplace(name, value != nullptr ? value : "");
  return MHD_YES;
}

/// Called once for the headers, once for each part of the body, and once at its end.
MHD_Result on_data(void* context, MHD_Connection* connection, const char* path, const char* method,
                   const char* /*version*/, const char* data, std::size_t* size, void** state) {
  Shared& shared = *static_cast<Shared*>(context);
  if (*state == nullptr) {
    auto* exchange = new Exchange(shared);
    *state = exchange;
    Request& request = exchange->request;
    request = {method, path};
    for (const MHD_ValueKind kind : {MHD_HEADER_KIND, MHD_GET_ARGUMENT_KIND})
      MHD_get_connection_values(connection, kind, add_value, &request);
    const auto length = std::strtoull(request.header("content-length").c_str(), nullptr, 10);
    if (shared.stopping) exchange->refusal = failure(503, "the server is stopping");
    if (shared.requests > kMaxRequestsInHand && request.path != "/health")
      exchange->refusal = too_busy();
    if (length > kMaxBodyBytes) exchange->refusal = too_large();
    const bool at_once =
        exchange->refusal && (length > kMaxBytesInHand || !request.header("expect").empty());
    return at_once ? send(connection, *exchange->refusal, true) : MHD_YES;
  }
  Exchange& exchange = *static_cast<Exchange*>(*state);
  if (*size == 0)
    return send(connection, exchange.refusal ? *exchange.refusal : answer(shared, exchange.request),
                shared.stopping);
  const std::size_t count = std::exchange(*size, 0);
  if (!exchange.refusal && exchange.request.body.size() + count > kMaxBodyBytes)
    exchange.refusal = too_large();
  if (!exchange.refusal && shared.bytes + count > kMaxBytesInHand) exchange.refusal = too_busy();
  if (exchange.refusal) return (exchange.dropped += count) > kMaxBytesInHand ? MHD_NO : MHD_YES;
  exchange.request.body.append(data, count);
  shared.bytes += count;
  return MHD_YES;
}

void on_end(void* /*context*/, MHD_Connection* /*connection*/, void** state,
            MHD_RequestTerminationCode /*why*/) {
  delete static_cast<Exchange*>(std::exchange(*state, nullptr));
}

sigset_t stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  return signals;
}

}  // namespace

void hold_stop_signals() {
  const sigset_t signals = stop_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

void listen(const Listening& listening, const Routes& routes,
            const std::function<void(const std::string&)>& announce) {
  Shared shared{routes, Guard(listening.host)};
#ifdef __GLIBC__
  // Each connection has a thread, and each thread's arena would keep its largest request's memory.
  mallopt(M_ARENA_MAX, static_cast<int>(std::thread::hardware_concurrency()) + 1);
#endif
  const addrinfo wanted{.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  const std::string host = listening.host == "localhost" ? "127.0.0.1" : listening.host;
  if (getaddrinfo(host.c_str(), std::to_string(listening.port).c_str(), &wanted, &found) != 0)
    throw Error("'" + host + "' is no address; check --host");
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> address(found, freeaddrinfo);
  const bool six = address->ai_family == AF_INET6;
  const unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD |
                         MHD_USE_ITC | (six ? MHD_USE_IPv6 : MHD_NO_FLAG);
  const std::unique_ptr<MHD_Daemon, void (*)(MHD_Daemon*)> daemon(
      MHD_start_daemon(flags, listening.port, nullptr, nullptr, on_data, &shared,
                       MHD_OPTION_SOCK_ADDR, address->ai_addr, MHD_OPTION_NOTIFY_COMPLETED, on_end,
                       nullptr, MHD_OPTION_CONNECTION_LIMIT, kMaxConnections,
                       MHD_OPTION_CONNECTION_TIMEOUT, kIdleSeconds, MHD_OPTION_END),
      MHD_stop_daemon);
  if (!daemon)
    throw Error(fmt::format("cannot listen on {} port {} ({}); choose another --port", host,
                            listening.port, std::strerror(errno)));
  announce(fmt::format("http://{}:{}", six ? "[" + host + "]" : host,
                       MHD_get_daemon_info(daemon.get(), MHD_DAEMON_INFO_BIND_PORT)->port));

  const sigset_t signals = stop_signals();
  int signal = 0;
  sigwait(&signals, &signal);
  shared.stopping = true;
  const auto deadline = std::chrono::steady_clock::now() + kGrace;
  while (shared.requests > 0 && std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

}  // namespace teinei::server
