#include "server/rpc/api.h"

#include "absl/strings/str_cat.h"
#include "server/rpc/methods.h"

namespace keiro::rpc {
namespace {

absl::Status Recorded(const MethodMetrics& metrics, absl::FunctionRef<absl::Status()> handler) {
  const world::Clock::time_point begin = world::Clock::now();
  absl::Status status = handler();
  metrics.Record(status.code(), world::Clock::now() - begin);
  return status;
}

}  // namespace

template <typename Request, typename Response, typename Handlers>
void Api::AddUnary(const char* service, const char* name, Handlers& handlers) {
  methods_[absl::StrCat("keiro.v1.", service, "/", name)] = {
      .request = &Request::default_instance(),
      .response = &Response::default_instance(),
      .answer = [&handlers, metrics = metrics_.ForMethod(name)](Call call, const Message& request,
                                                                Message& response) {
        return Recorded(metrics, [&] {
          return handlers.Handle(call, static_cast<const Request&>(request),
                                 static_cast<Response&>(response));
        });
      }};
}

void Api::AddWatch() {
  methods_["keiro.v1.SessionService/WatchGroup"] = {
      .request = &v1::WatchGroupRequest::default_instance(),
      .response = &v1::WatchGroupResponse::default_instance(),
      .stream = [this, metrics = metrics_.ForMethod("WatchGroup")](
                    Call call, const Message& request, Method::Send send) {
        return Recorded(metrics, [&] {
          return sessions_.Handle(call, static_cast<const v1::WatchGroupRequest&>(request), send);
        });
      }};
}

Api::Api(world::World& world, Metrics& metrics, ApiOptions /*options*/)
    : metrics_(metrics),
      maps_(world, metrics),
      paths_(world, metrics),
      surveys_(world),
      sessions_(world, metrics),
      streamed_(metrics.ForMethod("StreamPaths")) {
#define KEIRO_ADD(Name) AddUnary<v1::Name##Request, v1::Name##Response>(service, #Name, handlers);
#define KEIRO_ADD_SERVICE(Service, METHODS, its_handlers) \
  [this](const char* service, auto& handlers) { METHODS(KEIRO_ADD) }(#Service, its_handlers)
  KEIRO_ADD_SERVICE(MapService, KEIRO_MAP_METHODS, maps_);
  KEIRO_ADD_SERVICE(PathService, KEIRO_PATH_METHODS, paths_);
  KEIRO_ADD_SERVICE(SurveyService, KEIRO_SURVEY_METHODS, surveys_);
  KEIRO_ADD_SERVICE(SessionService, KEIRO_SESSION_METHODS, sessions_);
#undef KEIRO_ADD_SERVICE
#undef KEIRO_ADD
  AddWatch();
}

const Method* Api::Find(absl::string_view name) const {
  const auto found = methods_.find(name);
  return found == methods_.end() ? nullptr : &found->second;
}

absl::Status Api::AnswerStreamed(Call /*call*/, std::string& map,
                                 const v1::StreamPathsRequest& request,
                                 v1::StreamPathsResponse& response) {
  return Recorded(streamed_, [&] { return paths_.HandleStreamed(map, request, response); });
}

}  // namespace keiro::rpc
