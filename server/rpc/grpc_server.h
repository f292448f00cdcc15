#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/rpc/api.h"

namespace keiro::rpc {

// Serves keiro.v1 over gRPC, with the standard health and reflection services.
class GrpcServer {
 public:
  // Each address is HOST:PORT or unix:PATH. Fails if any cannot be had.
  static absl::StatusOr<std::unique_ptr<GrpcServer>> Start(std::vector<std::string> addresses,
                                                           Api& api);

  // Turns health off, gives the calls in progress a moment to finish, and cancels the rest.
  ~GrpcServer();

  // Where it listens, with the ports that were picked in place of 0.
  const std::vector<std::string>& addresses() const { return addresses_; }

 private:
  struct Parts;

  GrpcServer(std::unique_ptr<Parts> parts, std::vector<std::string> addresses);

  std::unique_ptr<Parts> parts_;
  std::vector<std::string> addresses_;
};

}  // namespace keiro::rpc
