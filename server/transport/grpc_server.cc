// The synchronous API is used on purpose: it is the faster of the two, and the callback API can
// sleep for 100 ms after an idle second.

#include "server/transport/grpc_server.h"

#include <grpc/grpc.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <thread>
#include <utility>

#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "grpc/health/v1/health.pb.h"
#include "keiro/v1/inspect_service.grpc.pb.h"
#include "keiro/v1/map_service.grpc.pb.h"
#include "keiro/v1/maze_service.grpc.pb.h"
#include "keiro/v1/path_service.grpc.pb.h"
#include "keiro/v1/pursuit_service.grpc.pb.h"
#include "keiro/v1/session_service.grpc.pb.h"
#include "keiro/v1/survey_service.grpc.pb.h"
#include "server/grid/status_macros.h"
#include "server/rpc/methods.h"
#include "server/transport/grpc_calls.h"
#include "server/transport/grpc_ports.h"
#include "server/transport/grpc_settings.h"
#include "server/transport/grpc_streams.h"

namespace keiro::transport {
namespace {

// How often a server that is stopping looks whether only idle connections are left.
constexpr auto kHangUpInterval = std::chrono::milliseconds(10);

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

// Whether the caller may make `request`, or if that is null, may be here at all.
absl::Status AuthorizeGrpc(const Tokens& tokens, const grpc::ServerContextBase& context,
                           const rpc::Message* request) {
  if (!tokens.required()) return absl::OkStatus();  // Spares gRPC the sorting of the metadata.
  const auto& metadata = context.client_metadata();
  const auto found = metadata.find("authorization");
  const grpc::string_ref header = found != metadata.end() ? found->second : "";
  absl::Status status = tokens.Authorize({header.data(), header.size()}, request);
  if (!status.ok()) LogRefusal(status, context.peer());
  return status;
}

// Runs a method if its caller may, and gives its result to gRPC.
grpc::Status Serve(const Tokens& tokens, grpc::ServerContext& context, const rpc::Message& request,
                   absl::FunctionRef<absl::Status(rpc::Call)> method) {
  absl::Status status = AuthorizeGrpc(tokens, context, &request);
  if (status.ok()) status = method(rpc::Call{[&context] { return context.IsCancelled(); }});
  status.ForEachPayload([&](absl::string_view key, const absl::Cord& value) {
    context.AddTrailingMetadata(absl::StrCat(key), static_cast<std::string>(value));
  });
  return {static_cast<grpc::StatusCode>(status.code()), absl::StrCat(status.message())};
}

// The same for a method that answers with a stream.
template <typename Response>
grpc::Status ServeStream(const Tokens& tokens, grpc::ServerContext& context,
                         const rpc::Method& method, const rpc::Message& request,
                         grpc::ServerWriter<Response>& stream) {
  absl::Status allowed;  // Asked before each message, since a token may be withdrawn.
  const auto send = [&](const rpc::Message& news) {
    allowed = AuthorizeGrpc(tokens, context, &request);
    return allowed.ok() && stream.Write(static_cast<const Response&>(news));
  };
  return Serve(tokens, context, request, [&](rpc::Call call) {
    const absl::Status status = method.stream(call, request, send);
    return allowed.ok() ? status : allowed;
  });
}

// A generated service, whose methods are those of an Api.
template <typename Generated>
class ApiService : public Generated::Service {
 public:
  ApiService(rpc::Api& api, const Tokens& tokens) : api_(api), tokens_(tokens) {}

 protected:
  rpc::Api& api() { return api_; }
  const Tokens& tokens() const { return tokens_; }
  const rpc::Method& MethodNamed(const char* name) const {
    return *api_.Find(absl::StrCat(Generated::service_full_name(), "/", name));
  }

 private:
  rpc::Api& api_;
  const Tokens& tokens_;
};

#define KEIRO_UNARY_METHOD(Name, kind)                                                       \
  const rpc::Method& Name##_ = MethodNamed(#Name);                                           \
  grpc::Status Name(grpc::ServerContext* context, const v1::Name##Request* request,          \
                    v1::Name##Response* response) override {                                 \
    return Serve(tokens(), *context, *request,                                               \
                 [&](rpc::Call call) { return Name##_.answer(call, *request, *response); }); \
  }

#define KEIRO_STREAM_METHOD(Name, kind)                                             \
  const rpc::Method& Name##_ = MethodNamed(#Name);                                  \
  grpc::Status Name(grpc::ServerContext* context, const v1::Name##Request* request, \
                    grpc::ServerWriter<v1::Name##Response>* stream) override {      \
    return ServeStream(tokens(), *context, Name##_, *request, *stream);             \
  }

#define KEIRO_SERVICE(Name, METHODS)                           \
  class Name##Service : public ApiService<v1::Name##Service> { \
    using ApiService::ApiService;                              \
    METHODS(KEIRO_UNARY_METHOD, KEIRO_STREAM_METHOD)           \
  };

KEIRO_SERVICES(KEIRO_SERVICE)

class StreamingPathService final : public PathService {
  using PathService::PathService;

  grpc::Status StreamPaths(
      grpc::ServerContext* context,
      grpc::ServerReaderWriter<v1::StreamPathsResponse, v1::StreamPathsRequest>* stream) override {
    std::string map;
    v1::StreamPathsRequest request;
    v1::StreamPathsResponse response;
    while (stream->Read(&request)) {
      response.Clear();
      grpc::Status status = Serve(tokens(), *context, request, [&](rpc::Call call) {
        return api().AnswerStreamed(call, map, request, response);
      });
      if (!status.ok()) return status;
      if (!stream->Write(response)) return grpc::Status::CANCELLED;
    }
    return grpc::Status::OK;
  }
};

// Every service, by its full name.
using Services = std::map<std::string, std::unique_ptr<grpc::Service>>;

Services MakeServices(rpc::Api& api, const Tokens& tokens) {
  Services services;
#define KEIRO_MAKE(Name, METHODS) \
  services[v1::Name##Service::service_full_name()] = std::make_unique<Name##Service>(api, tokens);
  KEIRO_SERVICES(KEIRO_MAKE)
#undef KEIRO_MAKE
  services[v1::PathService::service_full_name()] =
      std::make_unique<StreamingPathService>(api, tokens);
  return services;
}

}  // namespace

struct GrpcServer::Parts {
  Parts(rpc::Api& api, const Security& security)
      : tokens(security.tokens),
        streams(kMaxGrpcStreams,
                [this](const grpc::ServerContextBase& context) {
                  return AuthorizeGrpc(*tokens, context, nullptr);
                }),
        services(MakeServices(api, *tokens)) {}

  std::shared_ptr<const Tokens> tokens;
  GrpcStreams streams;
  Services services;
  std::unique_ptr<grpc::Server> server;
  std::optional<GrpcPorts> ports;
};

absl::StatusOr<std::unique_ptr<GrpcServer>> GrpcServer::Start(std::vector<std::string> addresses,
                                                              rpc::Api& api,
                                                              const Security& security,
                                                              const GrpcOptions& options) {
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  // gRPC's own health service has no descriptors, and reflection needs them.
  google::protobuf::LinkMessageReflection<grpc::health::v1::HealthCheckRequest>();

  auto parts = std::make_unique<Parts>(api, security);
  grpc::ServerBuilder builder;
  for (const auto& [name, service] : parts->services) builder.RegisterService(service.get());
  std::vector<std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface>> interceptors;
  interceptors.push_back(parts->streams.MakeInterceptors());
  builder.experimental().SetInterceptorCreators(std::move(interceptors));
  SetLimits(options, builder);
  parts->ports.emplace(options, security, builder);
  std::vector<std::string> sockets = addresses;
  std::erase_if(sockets, std::not_fn(IsUnixSocket));
  for (const std::string& path : sockets)
    builder.AddListeningPort(path, grpc::InsecureServerCredentials());
  if (std::ranges::none_of(sockets, IsSocketInUse)) parts->server = builder.BuildAndStart();
  if (parts->server == nullptr) {
    return absl::UnavailableError(absl::StrCat("cannot listen on ", absl::StrJoin(sockets, " and "),
                                               ": the socket is in use, or cannot be made there"));
  }
  for (const auto& [name, service] : parts->services)
    parts->server->GetHealthCheckService()->SetServingStatus(name, true);
  for (std::string& address : addresses) {
    if (IsUnixSocket(address)) continue;
    KEIRO_ASSIGN_OR_RETURN(bound, parts->ports->Listen(address));
    address = bound;
  }
  return std::unique_ptr<GrpcServer>(new GrpcServer(std::move(parts), std::move(addresses)));
}

GrpcServer::GrpcServer(std::unique_ptr<Parts> parts, std::vector<std::string> addresses)
    : parts_(std::move(parts)), addresses_(std::move(addresses)) {}

GrpcServer::~GrpcServer() {
  grpc::Server& server = *parts_->server;
  parts_->ports.reset();
  server.GetHealthCheckService()->Shutdown();
  parts_->streams.EndAll();
  const std::jthread hang_up([&server](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      std::this_thread::sleep_for(kHangUpInterval);
      if (GrpcIsIdle()) grpc_server_cancel_all_calls(server.c_server());
    }
  });
  server.Shutdown(std::chrono::system_clock::now() + rpc::kShutdownGrace);
}

void GrpcServer::SetHealthy(bool healthy) {
  parts_->server->GetHealthCheckService()->SetServingStatus(healthy);
}

}  // namespace keiro::transport
