// `keiro load` against a real server.
#include <csignal>
#include <string>
#include <thread>

#include "tests/e2e/fixture/command_test.h"

namespace keiro::e2e {
namespace {

using ::testing::HasSubstr;

class LoadCommandTest : public CommandTest {
 protected:
  // Returns once a test has begun to send.
  void AwaitEdits() const {
    while (server.Metric("keiro_edits_total") == 0) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }
};

// Arguments for exactly 500 requests, 100 of each kind, however slow the machine.
Arguments EveryKind(Arguments more) {
  more.insert(more.begin(), {"load", "--seconds", "0.1", "--rate", "5000", "--timeout", "300",
                             "--mix", "unary,batch,stream,session,edit", "--sessions", "10"});
  return more;
}

void ExpectAllRight(const Json& report) {
  EXPECT_EQ(report["target_rate"], 5000);
  EXPECT_EQ(report["requests"], 500);
  EXPECT_EQ(report["errors"], 0);
  EXPECT_EQ(report["wrong"], 0) << report["faults"];
  EXPECT_EQ(report["checked"], 200);
  EXPECT_GT(report["achieved_rate"], 0);
  EXPECT_GE(report["p99_ms"], report["p50_ms"]);
  EXPECT_GT(report["kinds"]["edit"]["requests"], 64);  // Every door has shut and opened.
}

TEST_F(LoadCommandTest, SendsAndChecksEveryKindAndDeletesItsMap) {
  ExpectAllRight(Object(EveryKind({"--map-size", "48"})));
  EXPECT_TRUE(client.ListMaps().value().empty());
}

TEST_F(LoadCommandTest, WorksOverAUnixSocket) {
  const std::string socket = "unix:" + (scratch / "keiro.sock").string();
  const TestServer local({"--listen", socket});
  Arguments command = EveryKind({"--server", socket, "--json", "--map-size", "48", "--moves", "4",
                                 "--range", "5", "--no-wait"});
  command.insert(command.begin(), KEIRO_COMMAND);
  ExpectAllRight(Json::parse(Process(command).Wait().out));
}

TEST_F(LoadCommandTest, CopiesAMapAndLeavesItAsItWas) {
  CreateTown();
  const uint64_t version = client.EditMap("town", {PutObstacle("0", {4, 2})}).value().version();
  ExpectAllRight(Object(EveryKind({"--map", "town", "--corners", "always", "--terrain", "W=1"})));
  EXPECT_EQ(client.GetMap("town").value().version(), version);
  EXPECT_EQ(client.ListMaps().value().size(), 1);
}

TEST_F(LoadCommandTest, RunsAtFullSpeedOnAFile) {
  const std::string text = Text({"load", "--seconds", "0.2", "--file", File("m.txt", ".~.\n...\n"),
                                 "--terrain", "~=2.5", "--mix", "batch"});
  EXPECT_THAT(text, HasSubstr("at full speed"));
  EXPECT_THAT(text, HasSubstr("\nbatch "));
  EXPECT_THAT(text, HasSubstr("checked, 0 wrong\n"));
}

TEST_F(LoadCommandTest, ASignalEndsItWithAReportAndDeletesItsMap) {
  Process load = server.StartKeiro({"load", "--seconds", "86400", "--map-size", "48", "--json"});
  AwaitEdits();
  const Outcome outcome = load.Terminate();
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_EQ(Json::parse(outcome.out)["interrupted"], true);
  EXPECT_TRUE(client.ListMaps().value().empty());
}

TEST_F(LoadCommandTest, AServerThatHangsCannotHoldItOrHideARequest) {
  Process load = server.StartKeiro(
      {"load", "--seconds", "3", "--rate", "1000", "--timeout", "1", "--map-size", "48", "--json"});
  AwaitEdits();
  server.Freeze();
  const Outcome outcome = load.Wait();
  server.Thaw();
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.err, HasSubstr("keiro map delete load-"));
  const Json report = Json::parse(outcome.out);
  EXPECT_EQ(report["requests"].get<int>() + report["errors"].get<int>(), 3000);
  EXPECT_GT(report["unsent"], 0);
  EXPECT_GE(report["max_ms"], 1000);
}

TEST_F(LoadCommandTest, NamesWhatKeepsItFromBeginning) {
  for (const char* seconds : {"0", "86401", "nan"}) {
    EXPECT_THAT(Error({"load", "--seconds", seconds}), HasSubstr("expected 0.001..86400"));
  }
  EXPECT_THAT(Error({"load", "--clients", "1.5"}), HasSubstr("--clients"));
  EXPECT_THAT(Error({"load", "--mix", "walk=1"}), HasSubstr("unary|batch"));
  EXPECT_THAT(Error({"load", "--map", "a", "--file", "b"}), HasSubstr("excludes"));
  EXPECT_THAT(Error({"load", "--map", "atlantis"}), HasSubstr("atlantis"));
  EXPECT_THAT(Error({"load", "--file", File("m.txt", "##\n")}), HasSubstr("no open cell"));
  EXPECT_THAT(Error({"load", "--file", File("m.3dmap", "voxel 9 9 9\n")}), HasSubstr("one floor"));
  EXPECT_TRUE(client.ListMaps().value().empty());
  server.Stop();
  EXPECT_THAT(Error({"load"}), HasSubstr("no server answers"));
}

}  // namespace
}  // namespace keiro::e2e
