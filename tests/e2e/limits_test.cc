// Each limit, tried on a server with little memory: the refusal names it, the server goes on
// answering, and it never holds more than a container sized for its budget would allow.

#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/impl/codegen/proto_utils.h>

#include <algorithm>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "tests/e2e/fixture/from_text.h"
#include "tests/e2e/fixture/test_server.h"

namespace keiro::e2e {
namespace {

using google::protobuf::Message;

// AddressSanitizer's own memory would count against the budget.
constexpr bool kCanCapMemory = !kIsSanitized;
constexpr double kContainerBytes = 200 << 20;
constexpr const char* kItsBudget = "160MiB";

// `text`, `count` times over, with each `$` as its number.
std::string Numbered(int count, absl::string_view text) {
  std::string all;
  for (int i = 0; i < count; ++i) all += absl::StrReplaceAll(text, {{"$", absl::StrCat(i)}});
  return all;
}

Terrain OpenGround(uint32_t side, uint32_t depth = 1) {
  return {side, side, std::string(size_t{side} * side * depth, '.'), depth};
}

class LimitsTest : public testing::Test {
 protected:
  LimitsTest() {
    client.CreateMap("town", OpenGround(500)).value();
    client.WaitForIndexes("town").value();
  }

  void TearDown() override {
    EXPECT_EQ(client.FindPath("town", {1, 1}, {9, 1}).value().path().cost(), 8);
    if (kCanCapMemory) {
      EXPECT_LT(server.Metric("keiro_memory_peak_bytes"), kContainerBytes);
    }
  }

  // Calls a method such as "MapService/GetMap", with no client to check or split the request.
  absl::Status Send(const std::string& method, const std::string& text) {
    const auto& described = *google::protobuf::DescriptorPool::generated_pool()->FindMethodByName(
        "keiro.v1." + absl::StrReplaceAll(method, {{"/", "."}}));
    const auto make = [](const google::protobuf::Descriptor* type) {
      return std::unique_ptr<Message>(
          google::protobuf::MessageFactory::generated_factory()->GetPrototype(type)->New());
    };
    const auto request = make(described.input_type());
    EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, request.get()));
    grpc::ClientContext context;
    grpc::CompletionQueue queue;
    const auto reply = make(described.output_type());
    const auto call = stub.PrepareUnaryCall(&context, "/keiro.v1." + method, *request, &queue);
    grpc::Status status;
    call->StartCall();
    call->Finish(reply.get(), &status, &status);
    void* tag = nullptr;
    bool ok = false;
    queue.Next(&tag, &ok);
    return {static_cast<absl::StatusCode>(status.error_code()), status.error_message()};
  }

  TestServer server{{"--memory", kCanCapMemory ? kItsBudget : "16GiB"}};
  Client client{server.address(), {.timeout = absl::Minutes(5), .retry_for = {}}};
  grpc::TemplatedGenericStub<Message, Message> stub{
      grpc::CreateChannel(server.address(), grpc::InsecureChannelCredentials())};
};

struct Excess {
  std::string method;
  std::string request;
  std::string limit;  // As the refusal names it.
};

TEST_F(LimitsTest, ARequestPastALimitIsRefusedByName) {
  const std::string group = "group: '" + client.OpenGroup("town").value().id() + "' ";
  const std::string town = "name: 'town' ";
  const std::string trip = "map: 'town' start {} goals {} ";
  const std::string subject = "subject { map: 'town' } ";
  const std::string cells = " { xy: [0" + Numbered(2 * 65'537 - 1, ",0") + "] } ";
  const std::string many = " { xy: [0" + Numbered(2 * 513 - 1, ",0") + "] } ";
  const std::string all = "{ origin {} width: 500 height: 500 }";
  const std::vector<Excess> excesses = {
      {"MapService/UploadCells", "cells: '" + std::string(4 << 20, '.') + "'", "4194304"},
      {"MapService/CreateMap", "name: 'a' width: 65536 height: 1 cells: '.'", "65535"},
      {"MapService/CreateMap", "name: 'a' width: 20000 height: 20000 cells: '.'", "134217728"},
      {"MapService/CreateMap", "name: 'a' width: 1 height: 2000 depth: 65535 cells: '.'", "limit"},
      {"MapService/CreateMap", "rows: '.' name: '" + std::string(129, 'a') + "'", "128"},
      {"MapService/ForkMap", town + "new_name: 'a' lease_seconds: 2592001", "2592000"},
      {"MapService/EditMap", town + Numbered(33, "changes { set_profile { name: 'p$' } }"), "32"},
      {"MapService/EditMap", town + Numbered(1025, "changes { set_profile {} }"), "1024"},
      {"MapService/EditMap", town + "changes { set_profile { size: 33 } }", "32"},
      {"MapService/EditMap", town + "changes { set_profile { walking { height: 33 } } }", "32"},
      {"MapService/EditMap", town + "changes { set_profile { walking { drop: 256 } } }", "255"},
      {"MapService/EditMap",
       town + "changes { set_profile { terrains { terrain: 1 weight: 1000001 } } }", "1000000"},
      {"MapService/EditMap", town + Numbered(135, "changes { block " + all + " }"),
       kCanCapMemory ? "--memory" : "33554432"},
      {"MapService/EditMap",
       town + Numbered(65'536, "changes { put_obstacle { id: '$' area { origin {} } } }"), "65535"},
      {"MapService/EditMap",
       town + Numbered(65'537, "changes { put_link { id: '$' from {} to { x: 1 } cost: 1 } }"),
       "65536"},
      {"MapService/TryEdit",
       town + "changes { block { origin {} } }" + Numbered(1025, "connections {}"), "1024"},
      {"PathService/FindPath", trip + Numbered(65'536, "goals {}"), "65536"},
      {"PathService/FindPath", trip + "options { terms { within: 100001 } }", "100000"},
      {"PathService/FindPath", trip + "options { terms { flee: 100001 } }", "100000"},
      {"PathService/FindPath",
       trip + "options { terms {" + Numbered(65'537, "avoid { origin {} }") + "} }", "65536"},
      {"PathService/FindPath", trip + "options { terms {" + Numbered(537, "avoid " + all) + "} }",
       "134217728"},
      {"PathService/FindPaths", "map: 'town' starts" + cells + "goals" + cells, "65536"},
      {"PathService/FindPaths",
       "map: 'town' options { detail: DETAIL_CELLS }" +
           Numbered(41'000, "queries { start {} goals { cells { x: 499 } } }"),
       kCanCapMemory ? "--memory" : "20000000"},
      {"SurveyService/CheckReachable", subject + "starts" + cells + "goals" + cells, "65536"},
      {"SurveyService/CheckSight", subject + "from" + cells + "to" + cells, "65536"},
      {"SurveyService/FindNearest", subject + "cells" + cells, "65536"},
      {"SurveyService/FindCosts", subject + "starts" + many + "goals" + many, "262144"},
      {"SurveyService/FindRange", subject + "start {} max_cost: 1000", "200000"},
      {"SessionService/OpenGroup", "map: 'town' idle_seconds: 86401", "86400"},
      {"SessionService/OpenGroup", "map: 'town' max_sessions: 1000001", "1000000"},
      {"SessionService/ReadSession", group + "alternatives: 65", "64"},
  };
  const uint64_t version = client.GetMap("town").value().version();
  for (const auto& [method, request, limit] : excesses) {
    const absl::Status status = Send(method, request);
    EXPECT_THAT(status, testing::AnyOf(Fails(absl::StatusCode::kInvalidArgument, limit),
                                       Fails(absl::StatusCode::kResourceExhausted, limit)))
        << method << " " << request.substr(0, 120);
  }
  EXPECT_EQ(client.GetMap("town").value().version(), version);
}

TEST_F(LimitsTest, UnfinishedUploadsAreCounted) {
  for (int upload = 0; upload < 1024; ++upload)
    ASSERT_EQ(Send("MapService/UploadCells", "cells: '.'"), absl::OkStatus());
  EXPECT_THAT(Send("MapService/UploadCells", "cells: '.'"),
              Fails(absl::StatusCode::kResourceExhausted, "1024"));
}

// The limits that real use meets only after the budget.
class MemoryTest : public LimitsTest {
 protected:
  void SetUp() override {
    if (!kCanCapMemory) GTEST_SKIP() << "the sanitizer's memory would count against the budget";
  }

  static void ExpectOverBudget(const absl::Status& status) {
    EXPECT_THAT(status, Fails(absl::StatusCode::kResourceExhausted, "--memory"));
  }

  // Room is short for a moment while an index is built, or until what was freed is handed back.
  static absl::Status Patiently(absl::FunctionRef<absl::Status()> call) {
    const absl::Time until = absl::Now() + absl::Minutes(1);
    absl::Status status;
    while (absl::IsResourceExhausted(status = call()) && absl::Now() < until)
      absl::SleepFor(absl::Milliseconds(50));
    return status;
  }

  void Create(const std::string& name, const Terrain& terrain,
              const CreateOptions& options = {}) const {
    ASSERT_EQ(Patiently([&] { return client.CreateMap(name, terrain, options).status(); }),
              absl::OkStatus());
  }

  // Calls `add(0)`, `add(1)` and so on, which must work for a while.
  static void AddUntilRefused(absl::FunctionRef<absl::Status(int)> add) {
    int count = 0;
    for (; count < 2; ++count) ASSERT_EQ(Patiently([&] { return add(count); }), absl::OkStatus());
    absl::Status status;
    while ((status = add(count)).ok()) ++count;
    ExpectOverBudget(status);
  }
};

TEST_F(MemoryTest, MapsStopAtTheBudgetAndDeletingThemMakesRoom) {
  ExpectOverBudget(client.CreateMap("huge", OpenGround(11'000)).status());
  ExpectOverBudget(
      client.CreateMap("thin", Terrain{1, 60, std::string(60 * 65'000, '.'), 65'000}).status());
  AddUntilRefused(
      [&](int n) { return client.CreateMap(absl::StrCat(n), OpenGround(1500)).status(); });
  const std::vector<v1::Map> maps = client.ListMaps().value();
  for (const v1::Map& map : maps) {
    if (map.name() != "town") client.DeleteMap(map.name()).IgnoreError();
  }
  Create("again", OpenGround(1500));
}

TEST_F(MemoryTest, UploadsStopAtTheBudget) {
  const std::string page = "cells: '" + std::string(3 << 20, '.') + "'";
  AddUntilRefused([&](int /*n*/) { return Send("MapService/UploadCells", page); });
}

TEST_F(MemoryTest, ForksAndTheirEditsStopAtTheBudgetButRepeatsDoNot) {
  const auto edit = [&](int n) {
    return client.ApplyEdit(absl::StrCat(n), {Block({0, 0, 100, 100})}, {.request_id = "once"});
  };
  AddUntilRefused([&](int n) {
    const absl::Status status = client.ForkMap("town", absl::StrCat(n)).status();
    return status.ok() ? edit(n).status() : status;
  });
  EXPECT_TRUE(edit(0).value().repeated());
}

TEST_F(MemoryTest, ObstaclesStopAtTheBudget) {
  AddUntilRefused([&](int n) {
    std::vector<v1::Change> changes;
    changes.reserve(10'000);
    for (int i = 0; i < 10'000; ++i)
      changes.push_back(PutObstacle(absl::StrFormat("%060d-%060d", n, i), {i % 500, 20 + i / 500}));
    return client.EditMap("town", changes).status();
  });
}

TEST_F(MemoryTest, ProfilesStopAtTheBudget) {
  Create("large", OpenGround(3000));
  AddUntilRefused([&](int n) {
    const v1::Profile named = FromText(absl::StrFormat("name: 'p%d' size: %d", n, n + 1));
    v1::PathOptions options;
    options.mutable_profile()->set_name(named.name());
    absl::Status status = client.EditMap("large", {SetProfile(named)}).status();
    if (status.ok()) status = client.FindPath("large", {0, 0}, {9, 9}, options).status();
    return status;
  });
}

TEST_F(MemoryTest, GroupsAndSessionsStopAtTheBudget) {
  TickBuilder tick;
  for (int id = 0; id < 5000; ++id) tick.Open(id, {id % 500, 0}, {id % 500, 9});
  AddUntilRefused([&](int /*n*/) {
    absl::StatusOr<SessionGroup> group = client.OpenGroup("town");
    return group.ok() ? group->Tick(tick).status() : group.status();
  });
}

TEST_F(MemoryTest, UnreadFlowFieldsStopAtTheBudget) {
  Create("large", OpenGround(1500));
  AddUntilRefused([&](int /*n*/) {
    return Send("SurveyService/FindFlowField",
                "subject { map: 'large' } goals { cells {} } costs: true");
  });
}

TEST_F(MemoryTest, HugeSearchesStopAtTheBudgetEvenAllAtOnce) {
  Terrain terrain = OpenGround(3000);
  for (size_t y = 0; y < 2999; ++y) terrain.cells[y * 3000 + 2900] = '#';
  Create("large", terrain);
  Create("sky", OpenGround(150, 150), {.profile = FromText("moves: 26")});
  std::vector<std::jthread> callers(8);
  for (std::jthread& caller : callers) {
    caller = std::jthread([&] {
      const v1::PathOptions plainly = FromText("algorithm: ALGORITHM_ASTAR");
      ExpectOverBudget(client.FindPath("large", {0, 0}, {2999, 0}, plainly).status());
      ExpectOverBudget(client.FindFlowField("sky", {.cells = {{0, 0}}}).status());
    });
  }
}

TEST_F(MemoryTest, AHugeSetOfPathsIsNotSpelledOut) {
  Create("large", OpenGround(3000), {.profile = FromText("moves: 4")});
  SessionGroup group = client.OpenGroup("large").value();
  group.Tick(TickBuilder().Open(1, {0, 0}, {2999, 2999})).value();
  ExpectOverBudget(group.Read(1, {.count = true}).status());
  EXPECT_EQ(group.Read(1).value().session().path().cost(), 2 * 2999);
}

}  // namespace
}  // namespace keiro::e2e
