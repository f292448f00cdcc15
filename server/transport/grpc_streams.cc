#include "server/transport/grpc_streams.h"

#include <grpc/grpc.h>

#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "server/grid/status_macros.h"

namespace keiro::transport {
namespace {

using grpc::experimental::ServerRpcInfo;
using CallReference = std::unique_ptr<grpc_call, void (*)(grpc_call*)>;

CallReference Refer(grpc_call* call) {
  grpc_call_ref(call);
  return {call, grpc_call_unref};
}

absl::Status Stopping() { return absl::UnavailableError("the server is stopping"); }

// gRPC promises only to cancel it, but its HTTP/2 server also sends the status, as tests confirm.
void EndCall(grpc_call* call, const absl::Status& status) {
  grpc_call_cancel_with_status(call, static_cast<grpc_status_code>(status.code()),
                               std::string{status.message()}.c_str(), nullptr);
}

}  // namespace

// Lives as long as its call's context.
class GrpcStreams::Stream final : public grpc::experimental::Interceptor {
 public:
  Stream(GrpcStreams& streams, ServerRpcInfo& info)
      : streams_(streams),
        context_(*info.server_context()),
        is_health_(absl::StartsWith(info.method(), "/grpc.health.v1.Health/")) {}

  ~Stream() override {
    const std::lock_guard lock(streams_.mutex_);
    if (streams_.open_.erase(this) > 0 && !is_health_) --streams_.counted_;
  }

  void Intercept(grpc::experimental::InterceptorBatchMethods* batch) override {
    if (batch->QueryInterceptionHookPoint(
            grpc::experimental::InterceptionHookPoints::POST_RECV_INITIAL_METADATA)) {
      call_ = Refer(context_.c_call());
      if (const absl::Status status = Admit(); !status.ok()) EndCall(call(), status);
    }
    batch->Proceed();
  }

  grpc_call* call() const { return call_.get(); }

 private:
  absl::Status Admit() {
    if (!is_health_) KEIRO_RETURN_IF_ERROR(streams_.check_(context_));
    const std::lock_guard lock(streams_.mutex_);
    if (streams_.ended_) return Stopping();
    if (!is_health_ && streams_.counted_ == streams_.most_) {
      return absl::ResourceExhaustedError(absl::StrCat(
          streams_.most_, " watches and streams are open, which is the limit; close some"));
    }
    streams_.open_.insert(this);
    if (!is_health_) ++streams_.counted_;
    return absl::OkStatus();
  }

  GrpcStreams& streams_;
  grpc::ServerContextBase& context_;
  const bool is_health_;
  CallReference call_{nullptr, grpc_call_unref};
};

class GrpcStreams::Factory final : public grpc::experimental::ServerInterceptorFactoryInterface {
 public:
  explicit Factory(GrpcStreams& streams) : streams_(streams) {}

  grpc::experimental::Interceptor* CreateServerInterceptor(ServerRpcInfo* info) override {
    return info->type() == ServerRpcInfo::Type::UNARY ? nullptr : new Stream(streams_, *info);
  }

 private:
  GrpcStreams& streams_;
};

std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface>
GrpcStreams::MakeInterceptors() {
  return std::make_unique<Factory>(*this);
}

void GrpcStreams::EndAll() {
  std::vector<CallReference> calls;  // Ended outside the lock, since that may destroy a Stream.
  {
    const std::lock_guard lock(mutex_);
    ended_ = true;
    for (const Stream* stream : open_) calls.push_back(Refer(stream->call()));
  }
  for (const CallReference& call : calls) EndCall(call.get(), Stopping());
}

}  // namespace keiro::transport
