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
#include "server/rpc/methods.h"

namespace keiro::rpc {
namespace {

// Each call in progress, and each open stream, holds a thread. Past this gRPC refuses new ones.
constexpr int kMaxThreads = 2048;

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

// Runs a method, and gives its result to gRPC.
grpc::Status Serve(grpc::ServerContext& context, absl::FunctionRef<absl::Status(Call)> method) {
  const absl::Status status = method(Call{[&context] { return context.IsCancelled(); }});
  status.ForEachPayload([&](absl::string_view key, const absl::Cord& value) {
    context.AddTrailingMetadata(absl::StrCat(key), static_cast<std::string>(value));
  });
  return {static_cast<grpc::StatusCode>(status.code()), absl::StrCat(status.message())};
}

// A generated service, whose methods are those of an Api.
template <typename Generated>
class ApiService : public Generated::Service {
 public:
  explicit ApiService(Api& api) : api_(api) {}

 protected:
  Api& api() { return api_; }
  const Method& MethodNamed(const char* name) const {
    return *api_.Find(absl::StrCat(Generated::service_full_name(), "/", name));
  }

 private:
  Api& api_;
};

#define KEIRO_UNARY_METHOD(Name)                                                                  \
  const Method& Name##_ = MethodNamed(#Name);                                                     \
  grpc::Status Name(grpc::ServerContext* context, const v1::Name##Request* request,               \
                    v1::Name##Response* response) override {                                      \
    return Serve(*context, [&](Call call) { return Name##_.answer(call, *request, *response); }); \
  }

class MapService final : public ApiService<v1::MapService> {
  using ApiService::ApiService;
  KEIRO_MAP_METHODS(KEIRO_UNARY_METHOD)
};

class PathService final : public ApiService<v1::PathService> {
  using ApiService::ApiService;
  KEIRO_PATH_METHODS(KEIRO_UNARY_METHOD)

  grpc::Status StreamPaths(
      grpc::ServerContext* context,
      grpc::ServerReaderWriter<v1::StreamPathsResponse, v1::StreamPathsRequest>* stream) override {
    std::string map;
    v1::StreamPathsRequest request;
    v1::StreamPathsResponse response;
    while (stream->Read(&request)) {
      response.Clear();
      grpc::Status status = Serve(
          *context, [&](Call call) { return api().AnswerStreamed(call, map, request, response); });
      if (!status.ok()) return status;
      if (!stream->Write(response)) return grpc::Status::CANCELLED;
    }
    return grpc::Status::OK;
  }
};

class SurveyService final : public ApiService<v1::SurveyService> {
  using ApiService::ApiService;
  KEIRO_SURVEY_METHODS(KEIRO_UNARY_METHOD)
};

class SessionService final : public ApiService<v1::SessionService> {
  using ApiService::ApiService;
  KEIRO_SESSION_METHODS(KEIRO_UNARY_METHOD)

  const Method& watch_ = MethodNamed("WatchGroup");
  grpc::Status WatchGroup(grpc::ServerContext* context, const v1::WatchGroupRequest* request,
                          grpc::ServerWriter<v1::WatchGroupResponse>* stream) override {
    const auto send = [stream](const Message& news) {
      return stream->Write(static_cast<const v1::WatchGroupResponse&>(news));
    };
    return Serve(*context, [&](Call call) { return watch_.stream(call, *request, send); });
  }
};

}  // namespace

struct GrpcServer::Parts {
  explicit Parts(Api& api) : maps(api), paths(api), surveys(api), sessions(api) {}

  MapService maps;
  PathService paths;
  SurveyService surveys;
  SessionService sessions;
  std::unique_ptr<grpc::Server> server;
};

absl::StatusOr<std::unique_ptr<GrpcServer>> GrpcServer::Start(std::vector<std::string> addresses,
                                                              Api& api) {
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  // gRPC's own health service has no descriptors, and reflection needs them.
  google::protobuf::LinkMessageReflection<grpc::health::v1::HealthCheckRequest>();

  auto parts = std::make_unique<Parts>(api);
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
