// What every call to a server shares: the channel, the deadline, the metadata and the retries.
// Internal to the library.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <tuple>

#include "absl/status/statusor.h"
#include "absl/time/clock.h"
#include "grpc/health/v1/health.grpc.pb.h"
#include "keiro/client_options.h"
#include "keiro/v1/map_service.grpc.pb.h"
#include "keiro/v1/maze_service.grpc.pb.h"
#include "keiro/v1/path_service.grpc.pb.h"
#include "keiro/v1/pursuit_service.grpc.pb.h"
#include "keiro/v1/session_service.grpc.pb.h"
#include "keiro/v1/survey_service.grpc.pb.h"

namespace keiro {

using HealthStub = grpc::health::v1::Health::Stub;
using MapStub = v1::MapService::Stub;
using MazeStub = v1::MazeService::Stub;
using PathStub = v1::PathService::Stub;
using PursuitStub = v1::PursuitService::Stub;
using SessionStub = v1::SessionService::Stub;
using SurveyStub = v1::SurveyService::Stub;

inline constexpr const char* kGroupTrailer = "keiro-group";

// What the `keiro-*` trailing metadata `key` of a failed call held. Empty if there was none.
std::string Trailer(const absl::Status& error, absl::string_view key);

// Fails if `text` cannot go in a proto string, where the server could not even parse it.
absl::Status CheckUtf8(absl::string_view what, const std::string& text);
// The same, for every string in `message`.
absl::Status CheckUtf8(const google::protobuf::Message& message);

// The map that the id of a group or a pursuit names. `noun` is for the error.
absl::StatusOr<std::string> MapOfId(absl::string_view noun, const std::string& id);

class Connection;

// The pauses between the attempts at one thing. They double, and are jittered so that a server's
// clients do not all come back at once.
class Backoff {
 public:
  explicit Backoff(const Connection& connection, absl::Time deadline = absl::InfiniteFuture())
      : connection_(connection), deadline_(deadline) {}

  // Waits after a failure. False, at once, if that would pass the deadline or the time for retries.
  bool Pause();

 private:
  const Connection& connection_;
  absl::Time deadline_;
  absl::Duration longest_ = absl::Milliseconds(20);
};

// Thread-safe. It never uses gRPC's callback API, which can sleep for 100 ms after an idle second.
class Connection {
 public:
  Connection(std::string address, ClientOptions options);

  const std::string& address() const { return address_; }
  const ClientOptions& options() const { return options_; }

  template <typename Stub>
  Stub& stub() const {
    return std::get<Stub>(stubs_);
  }

  template <typename Stub, typename Request, typename Response>
  using Method = grpc::Status (Stub::*)(grpc::ClientContext*, const Request&, Response*);

  // Makes a unary call about `map`, which is empty if the call is about none, and again while it
  // fails in a way that may pass. So a request that changes a map must have an id.
  template <typename Stub, typename Request, typename Response>
  absl::StatusOr<Response> Call(Method<Stub, Request, Response> method, const std::string& map,
                                const Request& request,
                                std::optional<absl::Duration> timeout = std::nullopt) const {
    if (absl::Status status = CheckUtf8(request); !status.ok()) return status;
    const absl::Time deadline = absl::Now() + timeout.value_or(options_.timeout);
    return Repeat([&] { return CallOnce(method, map, request, deadline); },
                  [&](const absl::Status& error) { return IsPassing(error); }, deadline);
  }

  template <typename Stub, typename Request, typename Response>
  absl::StatusOr<Response> CallOnce(Method<Stub, Request, Response> method, const std::string& map,
                                    const Request& request, absl::Time deadline) const {
    grpc::ClientContext context;
    if (absl::Status status = AddMetadata(map, context); !status.ok()) return status;
    context.set_deadline(absl::ToChronoTime(deadline));
    Response response;
    const grpc::Status status = (stub<Stub>().*method)(&context, request, &response);
    if (!status.ok()) return Explain(status, context);
    NoteAnswer();
    return response;
  }

  template <typename Stub, typename Request, typename Response>
  using StreamMethod = std::unique_ptr<grpc::ClientReader<Response>> (Stub::*)(grpc::ClientContext*,
                                                                               const Request&);

  // Makes a call that answers with a stream, and gives `read` each message until it returns false.
  // It has no deadline, and is sent again only while nothing has arrived.
  template <typename Stub, typename Request, typename Response, typename Read>
  absl::Status ReadStream(StreamMethod<Stub, Request, Response> method, const std::string& map,
                          const Request& request, Read read) const {
    if (absl::Status status = CheckUtf8(request); !status.ok()) return status;
    bool begun = false;
    const auto attempt = [&]() -> absl::Status {
      grpc::ClientContext context;
      if (absl::Status status = AddMetadata(map, context); !status.ok()) return status;
      const auto stream = (stub<Stub>().*method)(&context, request);
      bool wanted = true;
      for (Response response; wanted && stream->Read(&response); wanted = read(response)) {
        begun = true;
        NoteAnswer();
      }
      if (!wanted) context.TryCancel();
      const grpc::Status status = stream->Finish();
      return status.ok() || !wanted ? absl::OkStatus() : Explain(status, context);
    };
    return Repeat(attempt, [&](const absl::Status& error) { return !begun && IsPassing(error); });
  }

  // Runs `attempt`, which returns a Status or a StatusOr, with pauses, until it succeeds, or its
  // error is not `worth_another`, or the time for retries is up.
  template <typename Attempt, typename Test>
  auto Repeat(Attempt attempt, Test worth_another,
              absl::Time deadline = absl::InfiniteFuture()) const {
    for (Backoff backoff(*this, deadline);;) {
      auto result = attempt();
      if (result.ok() || !worth_another(ErrorOf(result)) || !backoff.Pause()) return result;
    }
  }

  // Whether the call was shed, or found its server away. Where nothing has ever answered, the
  // address is more likely wrong, and that will not pass.
  bool IsPassing(const absl::Status& error) const;

  // Adds the token, and the map's name so that a proxy can route by it.
  absl::Status AddMetadata(const std::string& map, grpc::ClientContext& context) const;

  // For a stream to call when a message arrives.
  void NoteAnswer() const { answered_ = true; }

  // The error of a call that has failed or of a stream that has ended, as the library reports it.
  absl::Status Explain(const grpc::Status& status, const grpc::ClientContext& context) const;

  // Returns at `time`, or as soon as a broken connection is mended.
  void WaitUntil(absl::Time time) const;

 private:
  static const absl::Status& ErrorOf(const absl::Status& result) { return result; }
  template <typename T>
  static const absl::Status& ErrorOf(const absl::StatusOr<T>& result) {
    return result.status();
  }

  const std::string address_;
  const ClientOptions options_;
  const absl::Status fault_;  // Why no call can be made with these options.
  const std::shared_ptr<grpc::Channel> channel_;
  mutable std::tuple<HealthStub, MapStub, MazeStub, PathStub, PursuitStub, SessionStub, SurveyStub>
      stubs_;
  mutable std::atomic<bool> answered_ = false;
};

}  // namespace keiro
