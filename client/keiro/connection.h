// What every call to a server shares: the channel, the deadline, the metadata and the wording of
// errors. Internal to the library.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <tuple>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "grpc/health/v1/health.grpc.pb.h"
#include "keiro/v1/map_service.grpc.pb.h"
#include "keiro/v1/path_service.grpc.pb.h"
#include "keiro/v1/session_service.grpc.pb.h"
#include "keiro/v1/survey_service.grpc.pb.h"

namespace keiro {

using HealthStub = grpc::health::v1::Health::Stub;
using MapStub = v1::MapService::Stub;
using PathStub = v1::PathService::Stub;
using SessionStub = v1::SessionService::Stub;
using SurveyStub = v1::SurveyService::Stub;

// What the `keiro-*` trailing metadata `key` of a failed call held. Empty if there was none.
std::string Trailer(const absl::Status& error, absl::string_view key);

// Fails if `text` cannot go in a proto string, where the server could not even parse it.
absl::Status CheckUtf8(absl::string_view what, const std::string& text);
// The same, for every string in `message`.
absl::Status CheckUtf8(const google::protobuf::Message& message);

// Thread-safe. It never uses gRPC's callback API, which can sleep for 100 ms after an idle second.
class Connection {
 public:
  Connection(std::string address, absl::Duration timeout);

  const std::string& address() const { return address_; }
  absl::Duration timeout() const { return timeout_; }

  template <typename Stub>
  Stub& stub() const {
    return *std::get<std::unique_ptr<Stub>>(stubs_);
  }

  // Makes a unary call about `map`, which is empty if the call is about none.
  template <typename Stub, typename Request, typename Response>
  absl::StatusOr<Response> Call(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                             Response*),
                                const std::string& map, const Request& request,
                                std::optional<absl::Duration> timeout = std::nullopt) const {
    grpc::ClientContext context;
    if (absl::Status status = RouteByMap(map, context); !status.ok()) return status;
    if (absl::Status status = CheckUtf8(request); !status.ok()) return status;
    context.set_deadline(absl::ToChronoTime(absl::Now() + timeout.value_or(timeout_)));
    Response response;
    const grpc::Status status = (stub<Stub>().*method)(&context, request, &response);
    if (!status.ok()) return Explain(status, context);
    return response;
  }

  // Names the map in the call's metadata, so that a proxy can route by it.
  static absl::Status RouteByMap(const std::string& map, grpc::ClientContext& context);

  // The error of a call that has failed or of a stream that has ended, as the library reports it.
  absl::Status Explain(const grpc::Status& status, const grpc::ClientContext& context) const;

 private:
  std::string address_;
  absl::Duration timeout_;
  std::tuple<std::unique_ptr<HealthStub>, std::unique_ptr<MapStub>, std::unique_ptr<PathStub>,
             std::unique_ptr<SessionStub>, std::unique_ptr<SurveyStub>>
      stubs_;
};

}  // namespace keiro
