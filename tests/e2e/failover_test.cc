// What a game and the command see when their server is killed, and comes back on the same data.
#include <cstdint>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "tests/e2e/fixture/command_test.h"
#include "tests/e2e/fixture/from_text.h"

namespace keiro::e2e {
namespace {

using Code = absl::StatusCode;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

// `stored` listens on a Unix socket, which no other test can take while it is away.
class FailoverTest : public CommandTest {
 protected:
  FailoverTest() {
    Start();
    game.CreateMap("yard", {".....", ".###.", "....."}).value();
  }
  ~FailoverTest() override { stored.reset(); }

  void Start() { stored.emplace(Arguments{"--listen", address, "--data-dir", scratch / "data"}); }

  void Restart() {
    stored->Kill();
    Start();
  }

  Process Keiro(Arguments arguments) const {
    arguments.insert(arguments.begin(), {KEIRO_COMMAND, "--server", address, "--json"});
    return Process(arguments);
  }

  Json Answer(const Arguments& arguments) const { return Json::parse(Keiro(arguments).Wait().out); }

  // Each session's id, its start's and its goal's columns, and its cost.
  template <typename Response>
  static std::vector<std::string> Trips(const absl::StatusOr<Response>& response) {
    std::vector<std::string> trips;
    for (const v1::Session& session : response.value().sessions()) {
      trips.push_back(absl::StrFormat("%d: %d to %d for %g", session.id(), session.start().x(),
                                      session.goal().x(), session.path().cost()));
    }
    return trips;
  }

  const std::string address = "unix:" + (scratch / "grpc.sock").string();
  std::optional<TestServer> stored;
  const Client game{address, {.retry_for = absl::Minutes(1)}};
};

TEST_F(FailoverTest, ACallWaitsForTheServerForAsLongAsItMay) {
  const Client hasty(address, {.retry_for = absl::Milliseconds(100)});
  const uint64_t version = hasty.GetMap("yard").value().version();
  stored->Kill();
  auto edit = std::async(std::launch::async, [&] { return game.EditMap("yard", {Block({2, 0})}); });
  EXPECT_THAT(hasty.GetMap("yard"), Fails(Code::kUnavailable, address));
  Start();
  EXPECT_GT(edit.get().value().version(), version);
}

TEST_F(FailoverTest, ACommandAppliesOnceUnderItsRequestId) {
  const std::vector<Arguments> commands = {
      {"map", "load", "dock", File("dock.txt", "..\n"), "--request-id", "load"},
      {"map", "edit", "dock", "--block", "0,0", "--request-id", "edit"},
      {"map", "fork", "yard", "match", "--request-id", "fork"},
      {"map", "delete", "match", "--request-id", "delete"}};
  for (const bool repeated : {false, true}) {
    for (const Arguments& command : commands)
      EXPECT_EQ(Answer(command)["repeated"], repeated) << command[1];
    Restart();
  }
}

TEST_F(FailoverTest, ATicksEditAppliesOnceAcrossAReopening) {
  SessionGroup group = game.OpenGroup("yard").value();
  const TickBuilder tick = TickBuilder().Edit(Block({2, 0})).RequestId(NewRequestId());
  const uint64_t version = group.Tick(tick).value().version();
  Restart();
  EXPECT_EQ(group.Tick(tick).value().version(), version);
}

TEST_F(FailoverTest, AGroupIsRestoredAsItStood) {
  SessionGroup group = game.OpenGroup("yard").value();
  TickBuilder opens;
  opens.PlaceTarget(8, {4, 0}).PlaceTarget(9, {3, 0});
  opens.Open(1, {0, 0}, {4, 0}, FromText("within: 1")).Open(5, {0, 0}, {1, 0});
  opens.Follow(2, {0, 0}, 8).Follow(3, {0, 0}, 9).Follow(4, {0, 0}, 8);
  ASSERT_TRUE(group.Tick(opens).ok());
  const auto before =
      group.Tick(TickBuilder().MoveStart(1, {1, 0}).MoveGoal(4, {1, 0}).Close(5).RemoveTarget(9));
  ASSERT_FALSE(group.Tick(TickBuilder().Close(1).MoveStart(5, {0, 0})).ok());

  Restart();
  const auto after = group.Tick(TickBuilder().PlaceTarget(8, {2, 0}).PlaceTarget(9, {0, 0}));
  EXPECT_THAT(Trips(after), UnorderedElementsAre("1: 1 to 4 for 2", "2: 0 to 2 for 2",
                                                 "3: 0 to 3 for 3", "4: 0 to 1 for 1"));
  EXPECT_GT(group.Read(3).value().session().revision(), before.value().revision());
  EXPECT_THAT(Trips(group.Tick()), ElementsAre());
  EXPECT_EQ(group.reopenings(), 1);
}

TEST_F(FailoverTest, ALargeGroupIsRestoredInPages) {
  constexpr int kSessions = 17'000;
  SessionGroup group = game.OpenGroup("yard").value();
  TickBuilder opens;
  for (int id = 0; id < kSessions; ++id) opens.PlaceTarget(id, {1, 0}).Follow(id, {0, 0}, id);
  ASSERT_TRUE(group.Tick(opens).ok());
  Restart();
  EXPECT_EQ(group.Tick().value().sessions_size(), kSessions);
}

TEST_F(FailoverTest, AWatchReopensItsGroupAndTellsOfACloseThatItMissed) {
  SessionGroup group = game.OpenGroup("yard").value();
  ASSERT_TRUE(group.Tick(TickBuilder().Open(1, {0, 0}, {4, 0})).ok());
  GroupWatch watch = group.Watch({.heartbeat = absl::Minutes(1)});
  EXPECT_THAT(Trips(watch.Next()), ElementsAre("1: 0 to 4 for 4"));

  ASSERT_EQ(stored->Stop().exit_code, 0);
  Start();
  ASSERT_TRUE(game.EditMap("yard", {Block({2, 0})}).ok());
  EXPECT_THAT(Trips(watch.Next()), ElementsAre("1: 0 to 4 for 8"));

  Restart();
  ASSERT_TRUE(group.Tick(TickBuilder().Close(1)).ok());
  EXPECT_THAT(watch.Next().value().closed(), ElementsAre(1));
}

TEST_F(FailoverTest, SaysWhyAGroupIsNotReopened) {
  EXPECT_EQ(Answer({"map", "fork", "yard", "match", "--ephemeral"})["ephemeral"], true);
  SessionGroup mapless = game.OpenGroup("match").value();
  SessionGroup closed = game.OpenGroup("yard").value();
  ASSERT_TRUE(closed.Close().ok());
  Restart();
  EXPECT_THAT(mapless.Tick(), Fails(Code::kNotFound, "cannot be reopened"));
  EXPECT_EQ(ErrorGroupEnd(mapless.Tick().status()), GroupEnd::kLost);
  EXPECT_EQ(ErrorGroupEnd(closed.Tick().status()), GroupEnd::kClosed);
}

TEST_F(FailoverTest, TheCommandSaysThatAWatchedSessionIsLost) {
  Process watch =
      Keiro({"session", "watch", Answer({"session", "open", "yard", "0,0", "4,0"})["id"]});
  EXPECT_EQ(Json::parse(watch.ReadLine())["status"], "FOUND");
  Restart();
  const Outcome outcome = watch.Wait();
  EXPECT_EQ(Json::parse(outcome.out)["status"], "LOST");
  EXPECT_THAT(outcome.err, HasSubstr("open it again"));
}

TEST_F(FailoverTest, SyncOutlivesARestartWithoutComplaint) {
  File("dock.txt", "..\n");
  Process sync = Keiro({"map", "sync", scratch, "--watch"});
  EXPECT_EQ(Json::parse(sync.ReadLine())["width"], 2);
  ASSERT_EQ(stored->Stop().exit_code, 0);
  File("dock.txt", "...\n");
  Start();
  EXPECT_EQ(Json::parse(sync.ReadLine())["width"], 3);
  EXPECT_EQ(sync.Terminate().err, "");
}

TEST_F(FailoverTest, ALoadTestThatRetriesSeesNoErrorAndNoWrongAnswer) {
  Process load = Keiro({"load", "--seconds", "86400", "--map-size", "48", "--durable", "--retry",
                        "--timeout", "60", "--mix", "unary,stream,session,edit", "--rate", "300"});
  const auto await_players = [&] {
    EXPECT_TRUE(Eventually([&] { return stored->Metric("keiro_session_groups") >= 4; }));
  };
  await_players();
  Restart();
  await_players();
  const Outcome outcome = load.Terminate();
  EXPECT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
}

}  // namespace
}  // namespace keiro::e2e
