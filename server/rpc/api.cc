#include "server/rpc/api.h"

#include <tuple>

#include "absl/strings/str_cat.h"
#include "server/rpc/methods.h"
#include "server/rpc/slow_calls.h"
#include "server/rpc/work.h"
#include "server/world/overloaded.h"

namespace keiro::rpc {

absl::Status Api::Run(const Record& record, Call call, const Message& request,
                      absl::FunctionRef<absl::Status(Call)> handler) {
  const world::Clock::time_point begin = world::Clock::now();
  const Admission::Outcome outcome = admission_->Run(record.kind, call, handler);
  const world::Clock::duration took = world::Clock::now() - begin;
  record.metrics.Record(outcome.status.code(), took);
  if (world::IsOverloaded(outcome.status)) metrics_.RecordShed();
  if (took > slow_ && !IsMeantToLast(record.kind)) LogSlowCall(record.name, request, outcome, took);
  return outcome.status;
}

template <typename Request, typename Response>
Method& Api::Add(const char* service, const Record& record) {
  return methods_[absl::StrCat("keiro.v1.", service, "/", record.name)] = {
             &Request::default_instance(), &Response::default_instance()};
}

template <typename Request, typename Response, typename Handlers>
void Api::AddUnary(const char* service, const Record& record, Handlers& handlers) {
  const auto answer = [this, &handlers, record](Call call, const Message& request,
                                                Message& response) {
    return Run(record, call, request, [&](Call admitted) {
      response.Clear();
      return handlers.Handle(admitted, static_cast<const Request&>(request),
                             static_cast<Response&>(response));
    });
  };
  Add<Request, Response>(service, record).answer = answer;
}

template <typename Request, typename Response, typename Handlers>
void Api::AddStream(const char* service, const Record& record, Handlers& handlers) {
  const auto stream = [this, &handlers, record](Call call, const Message& request,
                                                Sender<Message> send) {
    return Run(record, call, request, [&](Call admitted) {
      return handlers.Handle(
          admitted, static_cast<const Request&>(request), [&](const Response& news) {
            // A job keeps its standing in the line for the cores, and the memory that it has
            // claimed.
            record.kind == CallKind::kJob ? Work::Pause() : admitted.work->Rest();
            return !Work::Raised() && send(news);
          });
    });
  };
  Add<Request, Response>(service, record).stream = stream;
}

Api::Api(world::World& world, Metrics& metrics, ApiOptions options)
    : metrics_(metrics),
      slow_(options.slow_seconds),
      admission_(std::make_shared<Admission>(options.admission)),
      maps_(world, metrics),
      paths_(world, metrics),
      surveys_(world),
      sessions_(world, metrics),
      mazes_(world),
      pursuits_(world, metrics),
      inspections_(world),
      streamed_(RecordFor("StreamPaths", CallKind::kQuery)) {
  metrics.Watch(admission_);
  const auto all = std::tie(maps_, paths_, surveys_, sessions_, mazes_, pursuits_, inspections_);
#define KEIRO_ADD(Add, Name, kind) \
  Add<v1::Name##Request, v1::Name##Response>(service, RecordFor(#Name, CallKind::kind), handlers);
#define KEIRO_ADD_UNARY(Name, kind) KEIRO_ADD(AddUnary, Name, kind)
#define KEIRO_ADD_STREAM(Name, kind) KEIRO_ADD(AddStream, Name, kind)
#define KEIRO_ADD_SERVICE(Name, METHODS)             \
  {                                                  \
    const char* service = #Name "Service";           \
    auto& handlers = std::get<Name##Handlers&>(all); \
    METHODS(KEIRO_ADD_UNARY, KEIRO_ADD_STREAM)       \
  }
  KEIRO_SERVICES(KEIRO_ADD_SERVICE)
#undef KEIRO_ADD_SERVICE
#undef KEIRO_ADD_STREAM
#undef KEIRO_ADD_UNARY
#undef KEIRO_ADD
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
