// The TCP ports of a gRPC server.
//
// gRPC's own listener has no limit on connections, and never accepts another once the process has
// run out of descriptors. So they are accepted here, and handed to it.

#pragma once

#include <grpcpp/server_builder.h>
#include <sys/types.h>

#include <chrono>
#include <cstddef>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "absl/status/statusor.h"
#include "server/transport/acceptor.h"
#include "server/transport/grpc_server.h"
#include "server/transport/security.h"

namespace keiro::transport {

// Destroy it before the server shuts down. The connections are gRPC's, and stay open.
class GrpcPorts {
 public:
  GrpcPorts(const GrpcOptions& options, const Security& security, grpc::ServerBuilder& builder);

  // Once the server has started. Returns HOST:PORT, with the port that was picked in place of 0.
  absl::StatusOr<std::string> Listen(const std::string& address);

 private:
  void Admit(Acceptor::Socket socket);
  // Counts `socket` as open, unless the limit has been reached.
  bool TakePlace(int socket);

  const size_t most_;
  const std::chrono::seconds patience_;
  const std::unique_ptr<grpc::experimental::ExternalConnectionAcceptor> server_;
  std::mutex mutex_;
  // By descriptor. gRPC does not say when it closes one, but it then ceases to name this inode.
  std::map<int, ino_t> open_;
  std::list<Acceptor> acceptors_;  // Last, so that their threads end first.
};

}  // namespace keiro::transport
