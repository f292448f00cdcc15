// The streams that are open on a gRPC server, those of its own health and reflection among them.
//
// A handler that waits in Read cannot be asked to return, and those two services have no handlers
// of ours, so an interceptor ends a stream from outside. Unary calls get none, and pay nothing.

#pragma once

#include <grpcpp/server_context.h>
#include <grpcpp/support/server_interceptor.h>

#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <set>
#include <utility>

#include "absl/status/status.h"

namespace keiro::transport {

// It must outlive the server. Thread-safe.
class GrpcStreams {
 public:
  using Check = std::function<absl::Status(const grpc::ServerContextBase&)>;

  // At most `most` may be open, not counting health watches, which hold no thread and need no
  // token. Any other stream is ended at once if `check` fails.
  GrpcStreams(size_t most, Check check) : most_(most), check_(std::move(check)) {}

  // For the server's builder.
  std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface> MakeInterceptors();

  // Ends every stream with UNAVAILABLE, and any that opens later.
  void EndAll();

 private:
  class Stream;
  class Factory;

  const size_t most_;
  const Check check_;
  std::mutex mutex_;
  std::set<Stream*> open_;
  size_t counted_ = 0;  // Among those.
  bool ended_ = false;
};

}  // namespace keiro::transport
