// The synchronous API is used on purpose: it is the faster of the two, and the callback API can
// sleep for 100 ms after an idle second.

#include "server/rpc/grpc_server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "absl/strings/cord.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "grpc/health/v1/health.pb.h"
#include "keiro/v1/map_service.grpc.pb.h"
#include "keiro/v1/path_service.grpc.pb.h"
#include "keiro/v1/session_service.grpc.pb.h"
#include "keiro/v1/survey_service.grpc.pb.h"
#include "server/rpc/map_handlers.h"
#include "server/rpc/path_handlers.h"
#include "server/rpc/session_handlers.h"
#include "server/rpc/survey_handlers.h"

namespace keiro::rpc {
namespace {

// Each call in progress, and each open stream, holds a thread. Past this gRPC refuses new ones.
constexpr int kMaxThreads = 2048;

constexpr auto kShutdownGrace = std::chrono::seconds(2);

// gRPC would replace a Unix socket that is in use, and leave its server unreachable.
bool IsSocketInUse(absl::string_view address) {
  sockaddr_un path = {.sun_family = AF_UNIX, .sun_path = {}};
  if (!absl::ConsumePrefix(&address, "unix:")) return false;
  address.copy(path.sun_path, sizeof path.sun_path - 1);
  const int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const bool answered = connect(probe, reinterpret_cast<sockaddr*>(&path), sizeof path) == 0;
  close(probe);
  return answered;
}

// Runs a handler, records it, and gives its result to gRPC.
template <typename Handler>
grpc::Status Serve(grpc::ServerContext& context, const MethodMetrics& metrics, Handler handler) {
  const world::Clock::time_point begin = world::Clock::now();
  const absl::Status status = handler(Call{[&context] { return context.IsCancelled(); }});
  metrics.Record(status.code(), world::Clock::now() - begin);
  status.ForEachPayload([&](absl::string_view key, const absl::Cord& value) {
    context.AddTrailingMetadata(absl::StrCat(key), static_cast<std::string>(value));
  });
  return {static_cast<grpc::StatusCode>(status.code()), absl::StrCat(status.message())};
}

// Declares a unary method of a service class that has `handlers_` and `metrics_`.
#define KEIRO_UNARY_METHOD(Method)                                                        \
  const MethodMetrics Method##_metrics_ = metrics_.ForMethod(#Method);                    \
  grpc::Status Method(grpc::ServerContext* context, const v1::Method##Request* request,   \
                      v1::Method##Response* response) override {                          \
    return Serve(*context, Method##_metrics_,                                             \
                 [&](Call call) { return handlers_.Handle(call, *request, *response); }); \
  }

class MapService final : public v1::MapService::Service {
 public:
  MapService(world::World& world, Metrics& metrics)
      : metrics_(metrics), handlers_(world, metrics) {}

 private:
  Metrics& metrics_;
  MapHandlers handlers_;

  KEIRO_UNARY_METHOD(CreateMap)
  KEIRO_UNARY_METHOD(UploadCells)
  KEIRO_UNARY_METHOD(ListMaps)
  KEIRO_UNARY_METHOD(GetMap)
  KEIRO_UNARY_METHOD(ReadCells)
  KEIRO_UNARY_METHOD(ListObstacles)
  KEIRO_UNARY_METHOD(ListLinks)
  KEIRO_UNARY_METHOD(EditMap)
  KEIRO_UNARY_METHOD(TryEdit)
  KEIRO_UNARY_METHOD(ForkMap)
  KEIRO_UNARY_METHOD(RenewLease)
  KEIRO_UNARY_METHOD(DeleteMap)
  KEIRO_UNARY_METHOD(WaitForIndexes)
};

class PathService final : public v1::PathService::Service {
 public:
  PathService(world::World& world, Metrics& metrics)
      : metrics_(metrics), handlers_(world, metrics) {}

 private:
  Metrics& metrics_;
  PathHandlers handlers_;

  KEIRO_UNARY_METHOD(FindPath)
  KEIRO_UNARY_METHOD(FindPaths)

  const MethodMetrics stream_metrics_ = metrics_.ForMethod("StreamPaths");
  grpc::Status StreamPaths(
      grpc::ServerContext* context,
      grpc::ServerReaderWriter<v1::StreamPathsResponse, v1::StreamPathsRequest>* stream) override {
    std::string map;
    v1::StreamPathsRequest request;
    v1::StreamPathsResponse response;
    while (stream->Read(&request)) {
      response.Clear();
      grpc::Status status = Serve(*context, stream_metrics_, [&](Call /*call*/) {
        return handlers_.HandleStreamed(map, request, response);
      });
      if (!status.ok()) return status;
      if (!stream->Write(response)) return grpc::Status::CANCELLED;
    }
    return grpc::Status::OK;
  }
};

class SurveyService final : public v1::SurveyService::Service {
 public:
  SurveyService(world::World& world, Metrics& metrics) : metrics_(metrics), handlers_(world) {}

 private:
  Metrics& metrics_;
  SurveyHandlers handlers_;

  KEIRO_UNARY_METHOD(CheckReachable)
  KEIRO_UNARY_METHOD(CheckSight)
  KEIRO_UNARY_METHOD(FindNearest)
  KEIRO_UNARY_METHOD(FindCosts)
  KEIRO_UNARY_METHOD(FindRange)
  KEIRO_UNARY_METHOD(FindFlowField)
};

class SessionService final : public v1::SessionService::Service {
 public:
  SessionService(world::World& world, Metrics& metrics)
      : metrics_(metrics), handlers_(world, metrics) {}

 private:
  Metrics& metrics_;
  SessionHandlers handlers_;

  KEIRO_UNARY_METHOD(OpenGroup)
  KEIRO_UNARY_METHOD(Tick)
  KEIRO_UNARY_METHOD(ReadSession)
  KEIRO_UNARY_METHOD(CloseGroup)

  const MethodMetrics watch_metrics_ = metrics_.ForMethod("WatchGroup");
  grpc::Status WatchGroup(grpc::ServerContext* context, const v1::WatchGroupRequest* request,
                          grpc::ServerWriter<v1::WatchGroupResponse>* stream) override {
    const auto send = [stream](const v1::WatchGroupResponse& news) { return stream->Write(news); };
    return Serve(*context, watch_metrics_,
                 [&](Call call) { return handlers_.Handle(call, *request, send); });
  }
};

}  // namespace

struct GrpcServer::Parts {
  Parts(world::World& world, Metrics& metrics)
      : maps(world, metrics),
        paths(world, metrics),
        surveys(world, metrics),
        sessions(world, metrics) {}

  MapService maps;
  PathService paths;
  SurveyService surveys;
  SessionService sessions;
  std::unique_ptr<grpc::Server> server;
};

absl::StatusOr<std::unique_ptr<GrpcServer>> GrpcServer::Start(std::vector<std::string> addresses,
                                                              world::World& world,
                                                              Metrics& metrics) {
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  // gRPC's own health service has no descriptors, and reflection needs them.
  google::protobuf::LinkMessageReflection<grpc::health::v1::HealthCheckRequest>();

  auto parts = std::make_unique<Parts>(world, metrics);
  grpc::ServerBuilder builder;
  builder.RegisterService(&parts->maps)
      .RegisterService(&parts->paths)
      .RegisterService(&parts->surveys)
      .RegisterService(&parts->sessions);
  builder.SetResourceQuota(grpc::ResourceQuota().SetMaxThreads(kMaxThreads));
  // Otherwise a second server would share the port without a word, and get half the calls.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  std::vector<int> ports(addresses.size());
  for (size_t i = 0; i < addresses.size(); ++i) {
    builder.AddListeningPort(addresses[i], grpc::InsecureServerCredentials(), &ports[i]);
  }
  if (std::ranges::none_of(addresses, IsSocketInUse)) parts->server = builder.BuildAndStart();
  if (parts->server == nullptr) {
    return absl::UnavailableError(
        absl::StrCat("cannot listen on ", absl::StrJoin(addresses, " and "),
                     ": the address is in use, or is not one of this machine's"));
  }
  for (const char* service :
       {v1::MapService::service_full_name(), v1::PathService::service_full_name(),
        v1::SurveyService::service_full_name(), v1::SessionService::service_full_name()}) {
    parts->server->GetHealthCheckService()->SetServingStatus(service, true);
  }
  for (size_t i = 0; i < addresses.size(); ++i) {
    if (!absl::EndsWith(addresses[i], ":0")) continue;
    addresses[i].pop_back();
    absl::StrAppend(&addresses[i], ports[i]);
  }
  return std::unique_ptr<GrpcServer>(new GrpcServer(std::move(parts), std::move(addresses)));
}

GrpcServer::GrpcServer(std::unique_ptr<Parts> parts, std::vector<std::string> addresses)
    : parts_(std::move(parts)), addresses_(std::move(addresses)) {}

GrpcServer::~GrpcServer() {
  parts_->server->GetHealthCheckService()->Shutdown();
  parts_->server->Shutdown(std::chrono::system_clock::now() + kShutdownGrace);
}

}  // namespace keiro::rpc
