// One server and its data folder: kills, restarts, request ids and backups.

#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "tests/e2e/fixture/history.h"
#include "tests/e2e/fixture/test_server.h"
#include "tests/e2e/fixture/workload.h"

namespace keiro::e2e {
namespace {

using absl::StatusCode;
using testing::HasSubstr;

class DurabilityTest : public ServerTest {
 protected:
  DurabilityTest() { KillAndRestart(); }

  void KillAndRestart() {
    if (durable.has_value()) durable->Kill();
    durable.emplace(std::vector<std::string>{"--data-dir", data, "--listen", socket});
  }

  Outcome RunOnData(const std::string& command, const std::string& file) const {
    return Process({KEIRO_SERVER, command, file, "--data-dir", data}).Wait();
  }

  std::string data = scratch / "data";
  const std::string socket = "unix:" + (scratch / "grpc.sock").string();
  std::optional<TestServer> durable;
  const Client game{socket};
};

TEST_F(DurabilityTest, KillsUnderLoadLoseNothingAndHalveNothing) {
  Workload workload({socket}, "town");
  for (int round = 0; round < 5 * test::SeedFactor(); ++round) {
    workload.AwaitEdits(1 + round * 97 % 400);
    KillAndRestart();
  }
  workload.AwaitEdits(1);
  EXPECT_EQ(workload.Finish(), "");
  RecordProperty("edits", workload.edits());
  RecordProperty("repeats", workload.repeats());
}

TEST_F(DurabilityTest, EachKindOfRequestAppliesOnceThroughARestart) {
  const Terrain large = {3000, 1500, std::string(size_t{3000} * 1500, '.')};  // It is uploaded.
  const auto send_all = [&](bool repeated) {
    const auto created = game.CreateMap("town", large, {.request_id = "create"}).value();
    const auto edited =
        game.ApplyEdit("town", {Block({1, 0})}, {created.map().version(), {}, "edit"}).value();
    const auto forked = game.ForkMap("town", "fork", {.request_id = "fork"}).value();
    const auto deleted = game.DeleteMap("town", {.request_id = "delete"}).value();
    EXPECT_THAT(
        (std::vector{created.repeated(), edited.repeated(), forked.repeated(), deleted.repeated()}),
        testing::Each(repeated));
    return std::vector{created.map().version(), edited.map().version(), forked.map().version()};
  };
  const std::vector<uint64_t> versions = send_all(/*repeated=*/false);
  EXPECT_EQ(send_all(/*repeated=*/true), versions);
  KillAndRestart();
  EXPECT_EQ(send_all(/*repeated=*/true), versions);
  EXPECT_THAT(game.GetMap("town"), Fails(StatusCode::kNotFound, "town"));
  EXPECT_EQ(game.GetMap("fork")->version(), versions[2]);
}

TEST_F(DurabilityTest, AnIdIsForOneRequest) {
  for (const bool ephemeral : {false, true}) {
    const std::string map = ephemeral ? "match" : "town";
    EXPECT_EQ(game.CreateMap(map, {"..."}, {.ephemeral = ephemeral})->map().ephemeral(), ephemeral);
    const uint64_t version = game.EditMap(map, {Block({0, 0})}, {.request_id = "one"})->version();
    EXPECT_THAT(game.EditMap(map, {Block({1, 0})}, {.request_id = "one"}),
                Fails(StatusCode::kInvalidArgument, "had the id \"one\""));
    EXPECT_THAT(game.EditMap(map, {Block({1, 0})}, {.request_id = std::string(129, 'a')}),
                Fails(StatusCode::kInvalidArgument, "the limit is 128"));
    // A refusal uses up no id.
    EXPECT_FALSE(game.EditMap(map, {Block({9, 0})}, {.request_id = "two"}).ok());
    EXPECT_EQ(game.EditMap(map, {Block({2, 0})}, {.request_id = "two"})->version(), version + 1);
  }
}

TEST_F(DurabilityTest, ARepeatedTickMayNameWhatItEnded) {
  ASSERT_TRUE(game.CreateMap("town", {"...."}).ok());
  SessionGroup group = game.OpenGroup("town").value();
  ASSERT_TRUE(group.Tick(TickBuilder().Open(1, {0, 0}, {2, 0}).PlaceTarget(7, {2, 0})).ok());
  TickBuilder tick;
  tick.Edit(Block({3, 0})).RequestId("last");
  tick.MoveStart(1, {1, 0}).MoveGoal(1, {0, 0}).Close(1).Follow(2, {0, 0}, 7).RemoveTarget(7);
  const uint64_t version = group.Tick(tick).value().version();
  EXPECT_EQ(group.Tick(tick).value().version(), version);
  EXPECT_EQ(group.Read(2)->session().path().cost(), 2);
  EXPECT_THAT(group.Tick(TickBuilder().Follow(3, {0, 0}, 7).RemoveTarget(7)),
              Fails(StatusCode::kNotFound, "target 7"));
}

TEST_F(DurabilityTest, APasswordIsNeverEchoed) {
  for (const char* password : {"hunter2/xyzzy", "a@hunter2", "a@b:hunter2", "hunter2%"}) {
    const std::string url = absl::StrCat("postgresql://keiro:", password, "@/db?host=", data);
    const Outcome outcome =
        Process({KEIRO_SERVER, "backup", scratch / "file", "--store", url}).Wait();
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, testing::Not(HasSubstr("hunter2")));
  }
}

TEST_F(DurabilityTest, ABackupTakenWhileServingRestores) {
  ASSERT_TRUE(game.CreateMap("town", {"..."}).ok());
  ASSERT_TRUE(game.EditMap("town", {PutObstacle("cart", {1, 0})}).ok());
  const std::string file = scratch / "backup";
  EXPECT_EQ(RunOnData("backup", file).out, "backed up 1 map to " + file + "\n");
  EXPECT_THAT(RunOnData("restore", file).err, HasSubstr("another server is using"));
  data = scratch / "restored";
  EXPECT_EQ(RunOnData("restore", file).out, "restored 1 map from " + file + "\n");
  KillAndRestart();
  EXPECT_EQ(game.ListObstacles("town")->obstacles(0).id(), "cart");
}

TEST_F(DurabilityTest, ADamagedStoreIsNamedAndNotServed) {
  ASSERT_TRUE(game.CreateMap("town", {"..."}).ok());
  durable.reset();
  std::ofstream(data + "/keiro.db", std::ios::in) << "overwritten";
  const Outcome outcome =
      Process({KEIRO_SERVER, "--data-dir", data, "--listen", socket, "--http", "127.0.0.1:0"})
          .Wait();
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err, HasSubstr(data + "/keiro.db is damaged"));
}

TEST(HistoryTest, FindsEachKindOfFault) {
  const auto at = [](int second) { return Event::Time(std::chrono::seconds(second)); };
  const auto fault_with = [&](const Event& event) {
    History history(10);
    history.Add({at(1), at(3), 11, {{{1, 0}, true}}});
    history.Add(event);
    return history.FindFault();
  };
  const Query round_the_wall = {{0, 0}, {2, 0}};
  EXPECT_EQ(fault_with({at(2), at(4), 10, {}, {{round_the_wall, 2}}}), "");
  EXPECT_EQ(fault_with({at(4), at(5), 11, {}, {{round_the_wall, 4}}}), "");
  EXPECT_THAT(fault_with({at(4), at(5), 10, {}, {{round_the_wall, 2}}}), HasSubstr("after 11"));
  EXPECT_THAT(fault_with({at(4), at(5), 11, {}, {{round_the_wall, 2}}}), HasSubstr("a trip cost"));
  EXPECT_THAT(fault_with({at(4), at(5), 11, {{{2, 2}, true}}}), HasSubstr("two edits"));
  EXPECT_THAT(fault_with({at(4), at(5), 13, {{{2, 2}, true}}}), HasSubstr("no edit made"));
  EXPECT_THAT(fault_with({at(4), at(5), 11, {}, {}, std::vector<bool>(144)}), HasSubstr("cells"));
}

}  // namespace
}  // namespace keiro::e2e
