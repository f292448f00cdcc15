#include "server/transport/grpc_calls.h"

#include <grpcpp/server.h>

#include <atomic>

namespace keiro::transport {
namespace {

std::atomic<int> grpc_calls = 1;  // The one stands for those that are not counted.

class CallCounter final : public grpc::Server::GlobalCallbacks {
  void PreSynchronousRequest(grpc::ServerContext* /*context*/) override { ++grpc_calls; }
  void PostSynchronousRequest(grpc::ServerContext* /*context*/) override { --grpc_calls; }
};

}  // namespace

void CountGrpcCalls() {
  static auto* const counter = new CallCounter;  // gRPC owns it, for the life of the process.
  grpc::Server::SetGlobalCallbacks(counter);
  --grpc_calls;
}

bool GrpcIsIdle() { return grpc_calls == 0; }

}  // namespace keiro::transport
