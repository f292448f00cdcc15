#include "server/rpc/api.h"

#include <type_traits>

#include "absl/strings/str_cat.h"
#include "server/rpc/methods.h"
#include "server/rpc/slow_calls.h"
#include "server/rpc/work.h"
#include "server/world/overloaded.h"

namespace keiro::rpc {
namespace {

template <typename Request, typename... Requests>
constexpr bool kIsOneOf = (std::is_same_v<Request, Requests> || ...);

template <typename Request>
constexpr CallKind KindOf() {
  if (kIsOneOf<Request, v1::TickRequest, v1::ReadSessionRequest>) return CallKind::kSession;
  if (kIsOneOf<Request, v1::WatchGroupRequest>) return CallKind::kWatch;
  // WaitForIndexes changes nothing, but waits like the others.
  return kIsOneOf<Request, v1::CreateMapRequest, v1::UploadCellsRequest, v1::EditMapRequest,
                  v1::ForkMapRequest, v1::RenewLeaseRequest, v1::DeleteMapRequest,
                  v1::WaitForIndexesRequest>
             ? CallKind::kChange
             : CallKind::kQuery;
}

}  // namespace

template <typename Request>
absl::Status Api::Run(const Record& record, Call call, const Request& request,
                      absl::FunctionRef<absl::Status(Call)> handler) {
  constexpr bool kMeantToLast = kIsOneOf<Request, v1::WatchGroupRequest, v1::WaitForIndexesRequest>;
  const world::Clock::time_point begin = world::Clock::now();
  const Admission::Outcome outcome = admission_->Run(KindOf<Request>(), call, handler);
  const world::Clock::duration took = world::Clock::now() - begin;
  record.metrics.Record(outcome.status.code(), took);
  if (world::IsOverloaded(outcome.status)) metrics_.RecordShed();
  if (took > slow_ && !kMeantToLast) LogSlowCall(record.name, request, outcome, took);
  return outcome.status;
}

template <typename Request, typename Response, typename Handlers>
void Api::AddUnary(const char* service, const char* name, Handlers& handlers) {
  methods_[absl::StrCat("keiro.v1.", service, "/", name)] = {
      .request = &Request::default_instance(),
      .response = &Response::default_instance(),
      .answer = [this, &handlers, record = RecordFor(name)](Call call, const Message& message,
                                                            Message& response) {
        const auto& request = static_cast<const Request&>(message);
        return Run(record, call, request, [&](Call admitted) {
          response.Clear();
          return handlers.Handle(admitted, request, static_cast<Response&>(response));
        });
      }};
}

void Api::AddWatch() {
  methods_["keiro.v1.SessionService/WatchGroup"] = {
      .request = &v1::WatchGroupRequest::default_instance(),
      .response = &v1::WatchGroupResponse::default_instance(),
      .stream = [this, record = RecordFor("WatchGroup")](Call call, const Message& message,
                                                         Method::Send send) {
        const auto& request = static_cast<const v1::WatchGroupRequest&>(message);
        return Run(record, call, request, [&](Call admitted) {
          return sessions_.Handle(admitted, request, [&](const Message& news) {
            admitted.work->Rest();
            return !Work::Raised() && send(news);
          });
        });
      }};
}

Api::Api(world::World& world, Metrics& metrics, ApiOptions options)
    : metrics_(metrics),
      slow_(options.slow_seconds),
      admission_(std::make_shared<Admission>(options.admission)),
      maps_(world, metrics),
      paths_(world, metrics),
      surveys_(world),
      sessions_(world, metrics),
      streamed_(RecordFor("StreamPaths")) {
  metrics.Watch(admission_);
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

absl::Status Api::AnswerStreamed(Call call, std::string& map, const v1::StreamPathsRequest& request,
                                 v1::StreamPathsResponse& response) {
  return Run(streamed_, call, request, [&](Call /*admitted*/) {
    response.Clear();
    return paths_.HandleStreamed(map, request, response);
  });
}

}  // namespace keiro::rpc
