#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "google/protobuf/message.h"
#include "server/rpc/admission.h"
#include "server/rpc/call.h"
#include "server/rpc/inspect_handlers.h"
#include "server/rpc/map_handlers.h"
#include "server/rpc/maze_handlers.h"
#include "server/rpc/metrics.h"
#include "server/rpc/path_handlers.h"
#include "server/rpc/pursuit_handlers.h"
#include "server/rpc/session_handlers.h"
#include "server/rpc/survey_handlers.h"
#include "server/world/world.h"

namespace keiro::rpc {

using google::protobuf::Message;

// One method, as a transport sees it. The messages that it is given must be of its own types.
struct Method {
  // Empty messages of those types.
  const Message* request = nullptr;
  const Message* response = nullptr;
  // The first is set for a unary method, and the second for one that answers with a stream.
  std::function<absl::Status(Call, const Message&, Message&)> answer = nullptr;
  std::function<absl::Status(Call, const Message&, Sender<Message>)> stream = nullptr;
};

struct ApiOptions {
  AdmissionOptions admission = {};
  double slow_seconds = 1;  // A call that takes longer is logged.
};

// All of keiro.v1, apart from its transports: they share these handlers, and every call through
// here passes admission and is recorded in the metrics. Thread-safe.
class Api {
 public:
  Api(world::World& world, Metrics& metrics, ApiOptions options = {});

  // By its full name, such as "keiro.v1.PathService/FindPath". Null if there is no such method, and
  // for StreamPaths.
  const Method* Find(absl::string_view name) const;

  // One message of StreamPaths, as in PathHandlers::HandleStreamed.
  absl::Status AnswerStreamed(Call call, std::string& map, const v1::StreamPathsRequest& request,
                              v1::StreamPathsResponse& response);

 private:
  // What is the same for every call of one method.
  struct Record {
    const char* name;
    CallKind kind;
    MethodMetrics metrics;
  };

  Record RecordFor(const char* name, CallKind kind) {
    return {name, kind, metrics_.ForMethod(name)};
  }
  absl::Status Run(const Record& record, Call call, const Message& request,
                   absl::FunctionRef<absl::Status(Call)> handler);
  template <typename Request, typename Response>
  Method& Add(const char* service, const Record& record);
  template <typename Request, typename Response, typename Handlers>
  void AddUnary(const char* service, const Record& record, Handlers& handlers);
  template <typename Request, typename Response, typename Handlers>
  void AddStream(const char* service, const Record& record, Handlers& handlers);

  Metrics& metrics_;
  const std::chrono::duration<double> slow_;
  const std::shared_ptr<Admission> admission_;  // The metrics watch it.
  MapHandlers maps_;
  PathHandlers paths_;
  SurveyHandlers surveys_;
  SessionHandlers sessions_;
  MazeHandlers mazes_;
  PursuitHandlers pursuits_;
  InspectHandlers inspections_;
  Record streamed_;
  std::map<std::string, Method, std::less<>> methods_;
};

}  // namespace keiro::rpc
