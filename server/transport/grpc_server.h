#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/string_view.h"
#include "server/rpc/api.h"
#include "server/transport/security.h"

namespace keiro::transport {

inline bool IsUnixSocket(absl::string_view address) { return absl::StartsWith(address, "unix:"); }

struct GrpcOptions {
  size_t connections = 10'000;  // Over TCP. One more is closed at once.
  // For connections and the messages on their way. Near it gRPC reads more slowly, and past it
  // closes idle connections and then refuses calls.
  size_t buffer_bytes = size_t{512} << 20;
  // How often a connection is pinged, and how long it has to answer before it is closed.
  int keepalive_seconds = 20;
};

// Serves keiro.v1 over gRPC, with the standard health and reflection services. Only health needs no
// token.
class GrpcServer {
 public:
  // Each address is HOST:PORT or unix:PATH. Fails if any cannot be had.
  static absl::StatusOr<std::unique_ptr<GrpcServer>> Start(std::vector<std::string> addresses,
                                                           rpc::Api& api,
                                                           const Security& security = {},
                                                           const GrpcOptions& options = {});

  // Ends the streams with UNAVAILABLE, gives other calls a moment to finish, and cancels the rest.
  ~GrpcServer();

  // What the health service says, of the server and of each service.
  void SetHealthy(bool healthy);

  // Where it listens, with the ports that were picked in place of 0.
  const std::vector<std::string>& addresses() const { return addresses_; }

 private:
  struct Parts;

  GrpcServer(std::unique_ptr<Parts> parts, std::vector<std::string> addresses);

  std::unique_ptr<Parts> parts_;
  std::vector<std::string> addresses_;
};

}  // namespace keiro::transport
