#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "server/rpc/api.h"
#include "server/transport/http_guard.h"
#include "server/transport/security.h"

namespace keiro::transport {

struct HttpOptions {
  std::string address = "127.0.0.1:7411";  // HOST:PORT. Its host is one that the guard expects.
  HttpGuard guard = {};
  size_t connections = 512;  // Three quarters of them may be in a call.
  int timeout_seconds = 60;  // For a request's header, for its body, and for each write.
};

// Serves keiro.v1 by the Connect protocol, the viewer's files, /metrics and /healthz. Only those
// files, /healthz and CORS preflights need no token or certificate, and a refusal comes before the
// body is read.
class HttpServer {
 public:
  // `render_metrics` may be called on many threads at once.
  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(
      HttpOptions options, const rpc::Api& api, std::function<std::string()> render_metrics,
      Security security = {});

  // Waits for the calls in progress until their moment is over, and cancels the rest.
  virtual ~HttpServer() = default;

  // What /healthz says. It begins as false.
  virtual void SetHealthy(bool healthy) = 0;

  // Takes no more calls, ends the watches, and gives other calls a moment from now to finish.
  virtual void Stop() = 0;

  // Where it listens, with the port that was picked in place of 0.
  virtual std::string address() const = 0;
};

}  // namespace keiro::transport
