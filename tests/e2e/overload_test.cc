// Deadlines, cancellation and shedding, on work that would otherwise take many minutes.

#include <grpcpp/grpcpp.h>

#include <chrono>
#include <list>
#include <thread>

#include "absl/strings/str_cat.h"
#include "keiro/maze_client.h"
#include "keiro/pursuit_client.h"
#include "keiro/v1/path_service.grpc.pb.h"
#include "tests/e2e/fixture/from_text.h"
#include "tests/e2e/fixture/test_server.h"

namespace keiro::e2e {
namespace {

class OverloadTest : public testing::Test {
 protected:
  static constexpr int kSide = 1500;
  static constexpr Cell kFar{kSide - 1, 0};

  // A wall nearly cuts the map in two, so a search from corner to corner floods half of it.
  OverloadTest() {
    CreateOptions options;
    options.profile = FromText("terrains { terrain: 83 weight: 2 }");
    Terrain terrain = {kSide, kSide, std::string(kSide * kSide, '.')};
    for (int y = 0; y < kSide - 1; ++y) terrain.cells[y * kSide + kSide / 2] = '#';
    terrain.cells.back() = 'S';
    client.CreateMap("field", terrain, options).value();
  }

  void AwaitMetric(const std::string& series, const testing::Matcher<double>& wanted) const {
    ASSERT_TRUE(Eventually([&] { return wanted.Matches(server.Metric(series)); })) << series;
  }

  // The client stops waiting whatever the server does, so this looks at the server.
  void ExpectCancelled(const absl::Status& status, const std::string& method) const {
    EXPECT_THAT(status, Fails(absl::StatusCode::kDeadlineExceeded, ""));
    AwaitMetric("keiro_calls_running", 0);
    EXPECT_EQ(server.Metric(absl::StrCat(R"(keiro_rpc_requests_total{code="CANCELLED",method=")",
                                         method, "\"}")),
              1);
  }

  TestServer server{
      {"--cores", "1", "--queue", "1", "--index-memory", "0", "--slow-seconds", "0.1"}};
  Client client{server.address(), absl::Minutes(5)};
  Client hasty{server.address(), {.timeout = absl::Milliseconds(500), .retry_for = {}}};
  const v1::PathOptions slowly = FromText("algorithm: ALGORITHM_ASTAR");
};

TEST_F(OverloadTest, ADeadlineStopsABatchAMatrixAndAnEdit) {
  ExpectCancelled(
      hasty.FindPaths("field", std::vector<Query>(60'000, {{0, 0}, kFar}), slowly).status(),
      "FindPaths");
  ExpectCancelled(
      hasty.FindCosts("field", std::vector<Cell>(500, {0, 0}), std::vector<Cell>(500, kFar))
          .status(),
      "FindCosts");

  const uint64_t version = client.GetMap("field").value().version();
  const EditOptions careful = {.keep_connected =
                                   std::vector(1024, Connect({0, 0}, {.cells = {kFar}}))};
  ExpectCancelled(hasty.EditMap("field", {Block({5, 5})}, careful).status(), "EditMap");
  EXPECT_EQ(client.GetMap("field").value().version(), version);
  EXPECT_EQ(client.FindPath("field", {0, 0}, kFar).value().path().status(), v1::PATH_STATUS_FOUND);

  const std::string log = server.Stop().err;
  EXPECT_THAT(
      log, testing::HasSubstr(R"("message":"slow call","method":"FindPaths","code":"CANCELLED")"));
  EXPECT_THAT(log, testing::HasSubstr(
                       R"(map: \"field\" starts { xy: 0 xy: 0 xy: 0 xy: 0 (120000 in all) })"));
}

TEST_F(OverloadTest, ADeadlineStopsATickAndTheNextOneFinishesIt) {
  SessionGroup group = client.OpenGroup("field").value();
  TickBuilder opens;
  TickBuilder closes;
  for (int id = 1; id <= 20'000; ++id) {
    opens.Open(id, {0, 0}, kFar);
    if (id < 20'000) closes.Close(id);
  }
  ExpectCancelled(hasty.AttachGroup(group.id()).value().Tick(opens).status(), "Tick");
  const v1::TickResponse finished = group.Tick(closes).value();
  ASSERT_EQ(finished.sessions_size(), 1);
  EXPECT_EQ(finished.sessions(0).path().cost(),
            client.FindPath("field", {0, 0}, kFar).value().path().cost());
  EXPECT_THAT(server.Stop().err, testing::Not(testing::HasSubstr(group.id())));
}

TEST_F(OverloadTest, ShedsLongCallsAnswersSmallOnesAndRecovers) {
  v1::PathService::Stub stub(
      grpc::CreateChannel(server.address(), grpc::InsecureChannelCredentials()));
  v1::FindPathsRequest endless = FromText("map: 'field' options { algorithm: ALGORITHM_ASTAR }");
  for (int query = 0; query < 60'000; ++query)
    *endless.add_queries() = FullQuery({0, 0}, {.cells = {kFar}});
  std::list<grpc::ClientContext> contexts(2);
  std::vector<std::jthread> callers;
  for (grpc::ClientContext& context : contexts) {
    callers.emplace_back([&] {
      v1::FindPathsResponse unread;
      EXPECT_EQ(stub.FindPaths(&context, endless, &unread).error_code(), grpc::CANCELLED);
    });
  }
  AwaitMetric("keiro_calls_queued", testing::Ge(1));

  const v1::FindPathRequest request =
      FromText("map: 'field' start {} goals { x: 1499 } options { algorithm: ALGORITHM_ASTAR }");
  // For a moment between two turns the queue may have room.
  for (grpc::Status status; status.ok();) {
    grpc::ClientContext context;
    v1::FindPathResponse response;
    status = stub.FindPath(&context, request, &response);
    if (status.ok()) continue;
    EXPECT_EQ(status.error_code(), grpc::RESOURCE_EXHAUSTED);
    EXPECT_THAT(status.error_message(), testing::HasSubstr("--queue"));
    EXPECT_THAT(context.GetServerTrailingMetadata(),
                testing::Contains(testing::Pair("keiro-retry", "overloaded")));
  }
  EXPECT_TRUE(client.FindPath("field", {0, 0}, {5, 3}).ok());
  EXPECT_EQ(server.Metric("keiro_calls_shed_total"), 1);

  for (grpc::ClientContext& context : contexts) context.TryCancel();
  AwaitMetric("keiro_calls_queued", 0);
  AwaitMetric("keiro_calls_running", 0);
  EXPECT_TRUE(client.FindPath("field", {0, 0}, kFar, slowly).ok());
}

TEST(SlowCalls, AreLoggedWithNoIdThatAReaderOfTheLogCouldUse) {
  TestServer server({"--slow-seconds", "0"});
  const Client client(server.address(), absl::Minutes(5));
  constexpr int kSide = 2100;  // So that it is uploaded.
  ASSERT_TRUE(client.CreateMap("field", {kSide, kSide, std::string(kSide * kSide, '.')}).ok());
  SessionGroup group = client.OpenGroup("field").value();
  EXPECT_TRUE(group.Tick().ok() && group.Close().ok());
  const MazeExplorer explorer = MazeClient(client).OpenExplorer().value();
  EXPECT_TRUE(explorer.Step({}, {v1::DIRECTION_EAST}).ok() && explorer.Close().ok());
  const PursuitClient pursuits(client);
  Pursuit pursuit =
      pursuits.Open(FromText("map: 'field' rules { chasers: 1 } tactics { team: TEAM_CHASE }"))
          .value();
  EXPECT_TRUE(pursuit.Tick({0, 0}, {{{5, 5}}}).ok() && pursuit.Close().ok());
  const ArenaGame game = pursuits.OpenGame().value();
  EXPECT_TRUE(game.Step().ok() && game.Close().ok());

  const std::string log = server.Stop().err;
  for (const char* method : {"UploadCells", "Tick", "CloseGroup", "StepExplorer", "CloseExplorer",
                             "TickPursuit", "ClosePursuit", "StepGame", "CloseGame"})
    EXPECT_THAT(log, testing::HasSubstr(absl::StrCat(R"("method":")", method, "\"")));
  EXPECT_THAT(log, testing::HasSubstr(R"(name: \"field\" width: 2100)"));
  EXPECT_THAT(log, testing::Not(testing::ContainsRegex("[0-9a-f]{24}")));
}

}  // namespace
}  // namespace keiro::e2e
