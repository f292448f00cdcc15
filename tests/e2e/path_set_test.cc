// What a session does as its map changes and its ends move.
#include <cmath>
#include <string>
#include <vector>

#include "tests/e2e/fixture/session_test.h"

namespace keiro::e2e {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using ::testing::UnorderedElementsAre;

class PathSetTest : public SessionTest {
 protected:
  PathSetTest() { Tick(TickBuilder().Open(1, kStart, kGoal)); }

  uint64_t Paths() const { return group.Read(1, {.count = true}).value().set().paths(); }

  // The set between opposite corners of an open square map.
  v1::PathSet AcrossOpenMap(int side) const {
    SessionGroup open = GroupOn("open", std::vector(side, std::string(side, '.')));
    open.Tick(TickBuilder().Open(1, {0, 0}, {side - 1, side - 1})).value();
    return open.Read(1, {.count = true}).value().set();
  }
};

TEST_F(PathSetTest, TheWorkedExampleGivesThreeTwoAndOnePathsWithOneSearch) {
  EXPECT_EQ(Paths(), 3);
  Edit(Block({3, 3}));
  EXPECT_EQ(Paths(), 2);
  Edit(Block({4, 6}));
  EXPECT_EQ(Paths(), 1);
  EXPECT_THAT(Waypoints(Session(1).path()), ElementsAre(kStart, Cell{6, 0}, kGoal));
  EXPECT_EQ(Session(1).path().cost(), 12);
  EXPECT_EQ(Session(1).searches(), 1);
}

TEST_F(PathSetTest, CountsThePathsOfAnOpenMap) {
  const v1::PathSet set = AcrossOpenMap(11);
  EXPECT_EQ(set.paths(), 184'756);
  EXPECT_NEAR(set.paths_log10(), std::log10(184'756), 1e-9);
  EXPECT_TRUE(set.complete());
}

TEST_F(PathSetTest, TheCountSaturatesButItsLogarithmDoesNot) {
  const v1::PathSet set = AcrossOpenMap(601);  // 1200 choose 600 is too large even for a double.
  EXPECT_EQ(set.paths(), uint64_t{1} << 53);
  EXPECT_NEAR(set.paths_log10(), (std::lgamma(1201) - 2 * std::lgamma(601)) / std::log(10), 1e-6);
  EXPECT_TRUE(set.complete());
}

TEST_F(PathSetTest, ASetPastItsMemoryIsKeptInPartAndSaysSo) {
  group = client.OpenGroup("room", {.max_set_bytes = 1}).value();
  Tick(TickBuilder().Open(1, kStart, kGoal));
  const v1::PathSet set = group.Read(1, {.count = true}).value().set();
  EXPECT_FALSE(set.complete());
  EXPECT_GE(set.paths(), 1);
}

TEST_F(PathSetTest, ListsItsCellsChokePointsAndAlternatives) {
  Edit(Block({0, 3}));
  const v1::PathSet set =
      group.Read(1, {.cells = true, .choke_points = true, .alternatives = 5}).value().set();
  EXPECT_THAT(FromProto(set.cells()), SizeIs(7 + 5 + 5 + 4));
  EXPECT_THAT(FromProto(set.choke_points()),
              ElementsAre(kStart, Cell{1, 0}, Cell{2, 0}, Cell{3, 0}, kGoal));
  std::vector<std::vector<Cell>> alternatives;
  for (const v1::Cells& path : set.alternatives()) alternatives.push_back(FromProto(path));
  EXPECT_THAT(alternatives,
              UnorderedElementsAre(ElementsAre(kStart, Cell{6, 0}, kGoal),
                                   ElementsAre(kStart, Cell{3, 0}, Cell{3, 6}, kGoal)));
}

TEST_F(PathSetTest, AWallOffThePathChangesNothing) {
  const v1::Session before = Session(1);
  const bool goes_down_first = Waypoints(before.path())[1].x == 0;
  EXPECT_THAT(Ids(Tick(TickBuilder().Edit(Block({goes_down_first ? 6 : 0, 3})))), IsEmpty());
  EXPECT_EQ(Session(1).DebugString(), before.DebugString());
  EXPECT_EQ(Paths(), 2);
}

TEST_F(PathSetTest, NoticesARemovedWall) {
  EXPECT_EQ(Tick(TickBuilder().Open(2, {0, 3}, {3, 3})).sessions().at(0).path().cost(), 9);
  const uint64_t version = Edit(Open({1, 3, 2, 1}));
  const v1::ReadSessionResponse answer = group.Read(2).value();
  EXPECT_EQ(answer.version(), version);
  EXPECT_EQ(answer.session().path().cost(), 3);
}

TEST_F(PathSetTest, ACutOffSessionRevives) {
  Edit(Block({0, 3, 7, 1}));
  EXPECT_EQ(Session(1).path().status(), v1::PATH_STATUS_UNREACHABLE);
  EXPECT_EQ(Paths(), 0);
  Edit(Open({3, 3}));
  EXPECT_THAT(Waypoints(Session(1).path()), ElementsAre(kStart, Cell{3, 0}, Cell{3, 6}, kGoal));
}

TEST_F(PathSetTest, AStartAdvancesAlongAnyPathOfTheSetWithNoSearch) {
  ASSERT_EQ(Paths(), 3);
  for (const Cell start : {Cell{1, 0}, Cell{3, 2}, Cell{5, 6}, kGoal}) {
    const v1::Session session = Tick(TickBuilder().MoveStart(1, start)).sessions().at(0);
    EXPECT_EQ(FromProto(session.start()), start);
    EXPECT_EQ(session.path().cost(), 12 - start.x - start.y);
    EXPECT_EQ(session.searches(), 1);
  }
}

TEST_F(PathSetTest, AnEndThatJumpsIsPlannedAfresh) {
  const v1::Session session =
      Tick(TickBuilder().MoveStart(1, {6, 2}).MoveGoal(1, {0, 2})).sessions().at(0);
  EXPECT_EQ(session.path().cost(), 10);
  EXPECT_EQ(session.searches(), 2);
}

TEST_F(PathSetTest, MetricsCountSessionsAndEachKindOfRepair) {
  EXPECT_EQ(server.Metric("keiro_session_groups"), 1);
  EXPECT_EQ(server.Metric("keiro_sessions"), 1);
  EXPECT_GT(server.Metric("keiro_session_bytes"), 0);

  ASSERT_EQ(Paths(), 3);
  Tick(TickBuilder().MoveStart(1, {1, 0}));
  const int corridor = Waypoints(Session(1).path())[1].x;
  Tick(TickBuilder().Edit(Block({corridor, 3})).Open(2, {0, 3}, {3, 2}));
  ASSERT_TRUE(client.WaitForIndexes("room").ok());
  Tick(TickBuilder().Edit(Open({1, 1, 1, 3})));  // It might have helped session 2, but does not.
  for (const std::string kind : {"checked", "advanced", "survivor", "planned"}) {
    EXPECT_GE(server.Metric("keiro_session_repairs_total{kind=\"" + kind + "\"}"), 1) << kind;
  }
  EXPECT_GE(server.Metric("keiro_session_notice_duration_seconds_count"), 1);

  ASSERT_TRUE(group.Close().ok());
  for (const char* gauge : {"keiro_session_groups", "keiro_sessions", "keiro_session_bytes"}) {
    EXPECT_EQ(server.Metric(gauge), 0) << gauge;
  }
}

}  // namespace
}  // namespace keiro::e2e
