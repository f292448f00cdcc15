// `keiro load --scenario`, scaled down, against a real server.
#include <csignal>
#include <optional>
#include <string>

#include "tests/e2e/fixture/command_test.h"

namespace keiro::e2e {
namespace {

Arguments Playing(const std::string& scenario, const std::string& seconds) {
  return {"load", "--scenario", scenario, "--seconds", seconds, "--scale",
          "0.02", "--check",    "3",      "--timeout", "300",   "--json"};
}

void ExpectFaultless(const Outcome& outcome) {
  ASSERT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
  const Json report = Json::parse(outcome.out);
  EXPECT_EQ(report["errors"], 0);
  EXPECT_EQ(report["wrong"], 0);
  EXPECT_GT(report["checked"], 0);
  EXPECT_GT(report["achieved_rate"], 0);
  EXPECT_GT(report["p99_ms"], 0);
}

bool MovesDoors(const TestServer& server) {
  const double before = server.Metric("keiro_edits_total");
  return Eventually([&] { return server.Metric("keiro_edits_total") > before + 3; });
}

class ScenarioTest : public CommandTest {
 protected:
  // The report of a second's play.
  Json Play(const std::string& scenario) const {
    const Outcome outcome = server.StartKeiro(Playing(scenario, "1")).Wait();
    ExpectFaultless(outcome);
    EXPECT_TRUE(client.ListMaps().value().empty());
    return Json::parse(outcome.out);
  }
};

TEST_F(ScenarioTest, TowerDefencePreviewsAndBuilds) {
  const Json report = Play("tower-defence");
  EXPECT_EQ(report["target_rate"], 88);
  EXPECT_EQ(report["kinds"]["preview"]["paths"], 80);
  EXPECT_EQ(report["kinds"]["tower"]["requests"], 8);
  EXPECT_GT(report["kinds"]["tower"]["checked"], 0);
}

TEST_F(ScenarioTest, MmoTimesItsLongTripsApart) {
  const Json report = Play("mmo");
  EXPECT_EQ(report["target_rate"], 220);
  EXPECT_EQ(report["requests"], 80);  // Three groups' ticks, and the doors.
  EXPECT_EQ(report["kinds"]["trip"]["requests"], 2);
  EXPECT_GT(report["kinds"]["trip"]["checked"], 0);
}

TEST_F(ScenarioTest, ColonyAsksWhileItDigs) {
  const Json report = Play("colony");
  EXPECT_EQ(report["kinds"]["worker"]["paths"], 20);
  EXPECT_EQ(report["kinds"]["edit"]["requests"], 50);
}

TEST_F(ScenarioTest, MmoCarriesOnAfterTheServerIsKilled) {
  const Arguments store = {"--store",    "sqlite",
                           "--data-dir", scratch / "data",
                           "--listen",   "unix:" + (scratch / "keiro.sock").string()};
  std::optional<TestServer> stored(store);
  Arguments command = Playing("mmo", "86400");
  command.insert(command.begin(), {KEIRO_COMMAND, "--server", store.back()});
  Process load(command);
  ASSERT_TRUE(MovesDoors(*stored));
  stored->Kill();
  stored.emplace(store);
  ASSERT_TRUE(MovesDoors(*stored));
  EXPECT_TRUE(Eventually([&] { return stored->Metric("keiro_sessions") == 200; }));
  ExpectFaultless(load.Terminate());
}

TEST_F(ScenarioTest, MmoTakesOverTheWorldOfATesterThatDiedButNotOfOneThatLives) {
  Process first = server.StartKeiro(Playing("mmo", "86400"));
  ASSERT_TRUE(MovesDoors(server));
  if (!kIsSanitized) {  // Or the first may be too slow to be seen.
    EXPECT_THAT(Error(Playing("mmo", "1")), testing::HasSubstr("another --seed"));
  }
  first.Signal(SIGKILL);
  first.Wait();
  EXPECT_EQ(client.ListMaps().value().size(), 1);
  Play("mmo");
}

TEST_F(ScenarioTest, RefusesFlagsThatWouldDoNothing) {
  using testing::HasSubstr;
  EXPECT_THAT(Error({"load", "--scenario", "chess"}), HasSubstr("tower-defence|mmo|colony"));
  EXPECT_THAT(Error({"load", "--scenario", "mmo", "--rate", "5"}), HasSubstr("excludes"));
  EXPECT_THAT(Error({"load", "--scenario", "mmo", "--moves", "4"}), HasSubstr("excludes"));
  EXPECT_THAT(Error({"load", "--scale", "2"}), HasSubstr("--scenario"));
}

}  // namespace
}  // namespace keiro::e2e
