#include "tests/server/fuzz/target.h"

#include <array>
#include <chrono>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "google/protobuf/text_format.h"
#include "server/rpc/api.h"
#include "server/rpc/methods.h"
#include "tests/server/fuzz/request_maker.h"

namespace keiro::fuzz {
namespace {

using google::protobuf::Message;
using google::protobuf::MethodDescriptor;

constexpr std::array kMaps = {"town", "tower", "plain"};
constexpr int kMostCalls = 24;
// A call that is abandoned then and still does not end is found by the fuzzer's own timeout.
constexpr auto kPatience = std::chrono::milliseconds(40);

void Require(bool condition, absl::string_view what) {
  if (condition) return;
  std::cerr << "keiro-request-fuzzer: " << what << "\n";
  std::abort();
}

std::vector<const MethodDescriptor*> EveryMethod() {
  std::vector<const MethodDescriptor*> methods;
#define KEIRO_NAME(Name, METHODS) "keiro.v1." #Name "Service",
  for (const char* name : {KEIRO_SERVICES(KEIRO_NAME)}) {
#undef KEIRO_NAME
    const auto& service =
        *google::protobuf::DescriptorPool::generated_pool()->FindServiceByName(name);
    for (int i = 0; i < service.method_count(); ++i) methods.push_back(service.method(i));
  }
  return methods;
}

std::unique_ptr<Message> NewMessage(const google::protobuf::Descriptor* type) {
  return std::unique_ptr<Message>(
      google::protobuf::MessageFactory::generated_factory()->GetPrototype(type)->New());
}

// Rows with walls that leave gaps, and some swamp.
std::string RowsOf(int width, int count) {
  std::string text;
  for (int y = 0; y < count; ++y) {
    text += " rows: '";
    for (int x = 0; x < width; ++x)
      text += x % 5 == 3 && (x + y) % 7 > 1 ? '#' : x * y % 11 == 4 ? 'S' : '.';
    text += "'";
  }
  return text;
}

// Building indexes would take most of the time, so each input gets forks of maps that it cannot
// name.
class Server {
 public:
  Server() {
    Prepare("MapService.CreateMap", "name: '_town'" + RowsOf(16, 16));
    Prepare("MapService.CreateMap", "name: '_tower' depth: 3" + RowsOf(12, 36));
    Prepare("MapService.CreateMap",
            "name: '_plain' profile { terrains { terrain: 83 weight: 2.5 } }" + RowsOf(64, 64));
    for (const char* map : kMaps) {
      Prepare("MapService.EditMap", absl::StrCat("name: '_", map, R"('
          changes { set_profile { name: 'wide' size: 2 } }
          changes { set_profile { name: 'flier' moves: 26 } }
          changes { set_profile { name: 'walker' walking { step_up: 1 drop: 2 } } })"));
      Prepare("MapService.WaitForIndexes", absl::StrCat("name: '_", map, "'"));
    }
  }

  // Undoes the last input, and tells `maker` the ids of what it opens afresh.
  void Reset(RequestMaker& maker) {
    streamed_map_.clear();
    for (const std::string& id : std::exchange(mapless_, {})) {
      Prepare("MazeService.CloseExplorer", absl::StrCat("explorer: '", id, "'"));
      Prepare("PursuitService.CloseGame", absl::StrCat("game: '", id, "'"));
    }
    maker.Learn(*Prepare("MazeService.OpenExplorer", ""));
    maker.Learn(*Prepare("PursuitService.OpenGame",
                         "setup { tactics { rollouts: 10 } levels { cells { xy: [0, 0, 1, 0, 2, 0, "
                         "3, 0, 4, 0, 5, 0, 5, 1, 4, 1] } } kind: GAME_KIND_HUNT }"));
    for (const auto& map : world_.List()) {
      if (map->name().front() == '_') continue;
      Prepare("MapService.DeleteMap", absl::StrCat("name: '", map->name(), "'"));
    }
    for (const char* map : kMaps) {
      maker.Learn(*Prepare("MapService.ForkMap", absl::StrCat("name: '_", map, "' new_name: '", map,
                                                              "' lease_seconds: 600")));
      maker.Learn(
          *Prepare("PursuitService.OpenPursuit",
                   absl::StrCat("map: '", map, "' rules { chasers: 1 } tactics { rollouts: 10 }")));
      const auto opened = Prepare("SessionService.OpenGroup", absl::StrCat("map: '", map, "'"));
      maker.Learn(*opened);
      const std::string& group = static_cast<v1::OpenGroupResponse&>(*opened).group();
      Prepare("SessionService.Tick", absl::StrCat("group: '", group, R"('
          targets { ids: 1 cells { xy: [9, 2] } }
          opens { id: 1 start {} goal { x: 11 y: 11 } }
          opens { id: 2 start { y: 9 } target: 1 }
          opens { id: 3 start { x: 2 } goal { x: 8 y: 9 } terms { partial: true smooth: true } })"));
    }
  }

  absl::Status Call(const MethodDescriptor& method, const Message& request, Message& reply,
                    world::Clock::duration patience = std::chrono::hours(1)) {
    const auto deadline = world::Clock::now() + patience;
    const auto has_gone = [&] { return world::Clock::now() >= deadline; };
    if (method.client_streaming()) {
      return api_.AnswerStreamed({has_gone}, streamed_map_,
                                 static_cast<const v1::StreamPathsRequest&>(request),
                                 static_cast<v1::StreamPathsResponse&>(reply));
    }
    const rpc::Method& found = *api_.Find(method.service()->full_name() + "/" + method.name());
    if (!method.server_streaming()) {
      absl::Status status = found.answer({has_gone}, request, reply);
      if (method.name() == "OpenExplorer" || method.name() == "OpenGame")
        mapless_.push_back(
            reply.GetReflection()->GetString(reply, reply.GetDescriptor()->field(0)));
      return status;
    }
    bool sent = false;
    const absl::Status status = found.stream({has_gone}, request, [&](const Message& /*news*/) {
      sent = true;
      return false;
    });
    return sent ? absl::OkStatus() : status;
  }

  // Whatever has been done to the map and its indexes, plain A* must agree.
  void CheckPath(const MethodDescriptor& method, v1::FindPathRequest request,
                 const v1::Path& path) {
    request.mutable_options()->set_algorithm(v1::ALGORITHM_ASTAR);
    v1::FindPathResponse plain;
    if (!Call(method, request, plain).ok()) return;
    const v1::Path& other = plain.path();
    Require(path.status() == v1::PATH_STATUS_LIMIT_REACHED ||
                other.status() == v1::PATH_STATUS_LIMIT_REACHED ||
                (path.status() == other.status() && path.cost() == other.cost()),
            path.ShortDebugString() + ", but by A*, " + other.ShortDebugString());
  }

 private:
  std::unique_ptr<Message> Prepare(const std::string& name, const std::string& text) {
    const MethodDescriptor& method =
        *google::protobuf::DescriptorPool::generated_pool()->FindMethodByName("keiro.v1." + name);
    const auto request = NewMessage(method.input_type());
    auto reply = NewMessage(method.output_type());
    Require(google::protobuf::TextFormat::ParseFromString(text, request.get()), text);
    const absl::Status status = Call(method, *request, *reply);
    Require(status.ok(), status.message());
    return reply;
  }

  rpc::Metrics metrics_;
  world::World world_;
  rpc::Api api_{world_, metrics_};
  std::string streamed_map_;
  std::vector<std::string> mapless_;  // The ids of what was opened and does not end with a map.
};

}  // namespace

std::map<std::string, int> MakeCalls(std::string_view bytes) {
  static const std::vector<const MethodDescriptor*> kMethods = EveryMethod();
  static const bool kShows = std::getenv("KEIRO_FUZZ_SHOW") != nullptr;
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  RequestMaker maker(bytes);
  static Server server;
  server.Reset(maker);
  std::map<std::string, int> successes;
  for (int call = 0; call < kMostCalls && !maker.exhausted(); ++call) {
    const MethodDescriptor& method = *kMethods[maker.Below(kMethods.size())];
    const bool abandoned = maker.Below(8) == 7;
    const auto request = NewMessage(method.input_type());
    const auto reply = NewMessage(method.output_type());
    maker.Fill(*request);
    if (kShows) std::cerr << method.name() << " " << request->ShortDebugString() << "\n";
    const absl::Status status =
        server.Call(method, *request, *reply, abandoned ? 0 * kPatience : kPatience);
    if (kShows) std::cerr << "  " << status << "\n";

    successes[method.name()] += status.ok() ? 1 : 0;
    if (!status.ok()) {
      Require(absl::IsCancelled(status) || !(absl::IsInternal(status) || absl::IsUnknown(status) ||
                                             status.message().empty()),
              status.ToString());
      continue;
    }
    maker.Learn(*reply);
    if (method.name() == "FindPath") {
      server.CheckPath(method, static_cast<v1::FindPathRequest&>(*request),
                       static_cast<v1::FindPathResponse&>(*reply).path());
    }
  }
  return successes;
}

}  // namespace keiro::fuzz

// libFuzzer's entry.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  keiro::fuzz::MakeCalls({reinterpret_cast<const char*>(data), size});
  return 0;
}
