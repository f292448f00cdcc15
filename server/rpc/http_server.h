#pragma once

#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace keiro::rpc {

// Serves /metrics and /healthz from one thread of its own, until it is destroyed.
class HttpServer {
 public:
  // `address` is HOST:PORT. `render_metrics` is called on the server's thread.
  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(
      const std::string& address, std::function<std::string()> render_metrics);

  virtual ~HttpServer() = default;

  // Where it listens, with the port that was picked in place of 0.
  virtual std::string address() const = 0;
};

}  // namespace keiro::rpc
