// `keiro session` against a real server.
#include <csignal>
#include <string>

#include "tests/e2e/fixture/command_test.h"

namespace keiro::e2e {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

class SessionCommandTest : public CommandTest {
 protected:
  SessionCommandTest() { CreateTown(); }

  // Opens a session along the town's middle row, and returns its id.
  std::string OpenAcross() const { return Object({"session", "open", "town", "0,2", "8,2"})["id"]; }

  // A game's group, with sessions 1 and 2 on the left of the town's wall.
  SessionGroup GamesGroup() const {
    SessionGroup group = client.OpenGroup("town").value();
    group.Tick(TickBuilder().Open(1, {0, 0}, {3, 0}).Open(2, {0, 3}, {2, 3})).value();
    return group;
  }

  Process Watch(Arguments ids) const {
    ids.insert(ids.begin(), {"--json", "session", "watch"});
    return server.StartKeiro(ids);
  }

  static Json Line(Process& watch) { return Json::parse(watch.ReadLine()); }
};

TEST_F(SessionCommandTest, OpensShowsMovesAndClosesASession) {
  const Json opened = Object({"session", "open", "town", "0,0", "2,1", "--moves", "4"});
  EXPECT_EQ(opened["status"], "FOUND");
  EXPECT_EQ(opened["cost"], 3);
  EXPECT_EQ(opened["paths"], 3);
  EXPECT_NEAR(opened["paths_log10"], 0.47712, 1e-5);
  EXPECT_EQ(opened["complete"], true);
  EXPECT_EQ(opened["searches"], 1);
  EXPECT_EQ(opened["version"], client.GetMap("town").value().version());
  const std::string id = opened["id"];
  EXPECT_EQ(Object({"session", "show", id}), opened);

  const Json moved = Object({"session", "move", id, "--start", "0,2", "--goal", "8,2"});
  EXPECT_EQ(moved["start"], "[0, 2]"_json);
  EXPECT_EQ(moved["goal"], "[8, 2]"_json);
  EXPECT_EQ(moved["waypoints"], "[[0, 2], [8, 2]]"_json);
  EXPECT_GT(moved["revision"], opened["revision"]);

  EXPECT_EQ(Text({"session", "close", id}), id + " CLOSED\n");
  EXPECT_THAT(Error({"session", "show", id}), HasSubstr("closed"));
  EXPECT_EQ(server.Metric("keiro_session_groups"), 0);
}

TEST_F(SessionCommandTest, NoPathIsAnAnswerWithExitStatusOne) {
  const Json opened = Object({"session", "open", "town", "0,0", "4,0"}, 1);
  EXPECT_EQ(opened["status"], "GOAL_BLOCKED");
  EXPECT_EQ(Object({"session", "show", opened["id"]}, 1)["paths"], 0);
  EXPECT_EQ(Object({"session", "move", opened["id"], "--goal", "-1,0"}, 1)["status"],
            "OUT_OF_BOUNDS");
}

TEST_F(SessionCommandTest, KeepsItsGoalsAndTermsAsItMoves) {
  const Json opened =
      Object({"session", "open", "town", "0,2", "8,2", "6,0+3x1", "--within", "2", "--moves", "4"});
  EXPECT_EQ(opened["cost"], 6);
  EXPECT_EQ(Object({"session", "move", opened["id"], "--start", "5,2"})["cost"], 1);
  EXPECT_EQ(Object({"session", "open", "town", "0,0", "4,0", "--partial"})["status"], "PARTIAL");
}

TEST_F(SessionCommandTest, WritesFloorsOnAMapThatHasThem) {
  client.CreateFloors("house", {{".."}, {".."}}).value();
  const Json opened = Object({"session", "open", "house", "0,0", "1,0,1"}, 1);
  EXPECT_EQ(opened["start"], "[0, 0, 0]"_json);
  Process watch = Watch({opened["id"]});
  EXPECT_EQ(Line(watch)["goal"], "[1, 0, 1]"_json);
  Text({"map", "edit", "house", "--link", "0,0:1,0,1=2"});
  EXPECT_EQ(Line(watch)["waypoints"], "[[0, 0, 0], [1, 0, 1]]"_json);
}

TEST_F(SessionCommandTest, ListsAndDrawsTheSet) {
  const std::string id = Object({"session", "open", "town", "2,1", "5,2", "--moves", "4"})["id"];
  const Json shown =
      Object({"session", "show", id, "--cells", "--choke-points", "--alternatives", "5"});
  EXPECT_EQ(shown["cells"], "[[2, 1], [3, 1], [2, 2], [3, 2], [4, 2], [5, 2]]"_json);
  EXPECT_EQ(shown["choke_points"], "[[2, 1], [3, 2], [4, 2], [5, 2]]"_json);
  EXPECT_EQ(shown["alternatives"].size(), 2);
  EXPECT_THAT(Text({"session", "show", id}),
              testing::AnyOf(StartsWith("....#....\n..A*#....\n..+!!B...\n"),
                             StartsWith("....#....\n..A+#....\n..*!!B...\n")));
}

TEST_F(SessionCommandTest, WorksOnAGamesSessionsAndClosesOnlyWhatItNames) {
  const SessionGroup group = GamesGroup();
  EXPECT_EQ(Object({"session", "move", group.id() + ":1", "--start", "1,0"})["cost"], 2);
  Text({"session", "close", group.id() + ":1"});
  EXPECT_THAT(Error({"session", "show", group.id() + ":1"}), HasSubstr("session"));
  EXPECT_EQ(Object({"session", "show", group.id() + ":2"})["id"], group.id() + ":2");
  Text({"session", "close", group.id()});
  EXPECT_EQ(ErrorGroupEnd(group.Read(2).status()), GroupEnd::kClosed);
}

TEST_F(SessionCommandTest, NamesWhatIsWrongWithItsArguments) {
  const std::string group = GamesGroup().id();
  EXPECT_THAT(Error({"session", "show", "17"}), HasSubstr("\"17\" is not a group's id"));
  EXPECT_THAT(Error({"session", "show", group}), HasSubstr("GROUP:ENTITY"));
  EXPECT_THAT(Error({"session", "show", group + ":one"}), HasSubstr("expected GROUP[:ENTITY]"));
  EXPECT_THAT(Error({"session", "move", group + ":1"}), HasSubstr("--start"));
  EXPECT_THAT(Error({"session", "watch"}), HasSubstr("ID"));
  EXPECT_THAT(Error({"session", "open", "town", "0,0", "1,0", "--idle-seconds", "86401"}),
              HasSubstr("idle"));
  EXPECT_EQ(server.Metric("keiro_session_groups"), 1);
}

TEST_F(SessionCommandTest, WatchPrintsEachChangeUntilAllAreClosed) {
  const std::string across = OpenAcross();
  const SessionGroup group = GamesGroup();
  Process watch = Watch({across, group.id() + ":1"});
  EXPECT_THAT((Arguments{Line(watch)["id"], Line(watch)["id"]}),
              testing::UnorderedElementsAre(across, group.id() + ":1"));

  // This changes session 2 as well, which is not watched.
  const v1::Map map = client.EditMap("town", {Block({4, 2}), Block({1, 3})}).value();
  const Json cut = Line(watch);
  EXPECT_EQ(cut["id"], across);
  EXPECT_EQ(cut["status"], "UNREACHABLE");
  EXPECT_EQ(cut["version"], map.version());

  Text({"session", "close", across});
  EXPECT_EQ(Line(watch), (Json{{"id", across}, {"status", "CLOSED"}}));
  Text({"session", "close", group.id() + ":1"});
  EXPECT_EQ(Line(watch)["id"], group.id() + ":1");
  const Outcome outcome = watch.Wait();
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_EQ(outcome.out, "");
}

TEST_F(SessionCommandTest, WatchFollowsAWholeGroupUntilItsMapIsDeleted) {
  SessionGroup group = GamesGroup();
  Process watch = Watch({group.id()});
  for (int i = 0; i < 2; ++i) EXPECT_EQ(Line(watch)["status"], "FOUND");
  ASSERT_TRUE(group.Tick(TickBuilder().Open(3, {0, 0}, {1, 0})).ok());
  EXPECT_EQ(Line(watch)["id"], group.id() + ":3");
  ASSERT_TRUE(client.DeleteMap("town").ok());
  EXPECT_EQ(Line(watch), (Json{{"id", group.id()}, {"status", "MAP_DELETED"}}));
  const Outcome outcome = watch.Wait();
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("deleted"));
}

TEST_F(SessionCommandTest, WatchStopsAtASessionThatIsNotOpen) {
  const std::string missing = GamesGroup().id() + ":9";
  const Outcome outcome = Watch({OpenAcross(), missing}).Wait();
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_EQ(outcome.err, "keiro: session " + missing + " is not open\n");
}

TEST_F(SessionCommandTest, WatchEndsWithSuccessOnASignal) {
  const std::string id = OpenAcross();
  for (const int stop : {SIGINT, SIGTERM}) {
    Process watch = server.StartKeiro({"session", "watch", id});
    EXPECT_THAT(watch.ReadLine(), StartsWith(id + " FOUND, cost 8.000 (searches 1, version "));
    watch.Signal(stop);
    EXPECT_EQ(watch.Wait().exit_code, 0);
  }
}

}  // namespace
}  // namespace keiro::e2e
