// What goes into a tick and what comes back, whether the caller waits or polls.
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "tests/e2e/fixture/session_test.h"

namespace keiro::e2e {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using ::testing::UnorderedElementsAre;
using Code = absl::StatusCode;
using TickTest = SessionTest;

TEST_F(TickTest, ReturnsOnlyTheSessionsThatChanged) {
  EXPECT_THAT(Ids(Tick(TickBuilder().Open(1, kStart, {2, 0}).Open(2, {4, 6}, kGoal))),
              UnorderedElementsAre(1, 2));
  EXPECT_THAT(Ids(Tick()), IsEmpty());
  const uint64_t version = Edit(Block({5, 6}));
  const v1::TickResponse reply = Tick();
  EXPECT_THAT(Ids(reply), ElementsAre(2));
  EXPECT_EQ(reply.version(), version);
}

TEST_F(TickTest, OpeningAgainMovesAndClosingAgainIsHarmless) {
  Tick(TickBuilder().Open(1, kStart, kGoal));
  Tick(TickBuilder().Open(1, kStart, {2, 0}));
  EXPECT_EQ(Session(1).path().cost(), 2);
  for (int i = 0; i < 2; ++i) Tick(TickBuilder().Close(1));
  EXPECT_THAT(group.Read(1), Fails(Code::kNotFound, "session"));
  EXPECT_EQ(ErrorGroupEnd(group.Read(1).status()), std::nullopt);
}

TEST_F(TickTest, OneMoveOfATargetMovesAllOfItsFollowers) {
  Tick(TickBuilder().PlaceTarget(7, kGoal).Follow(1, kStart, 7).Follow(2, {6, 0}, 7));
  EXPECT_THAT(Ids(Tick(TickBuilder().PlaceTarget(7, {6, 5}))), UnorderedElementsAre(1, 2));
  EXPECT_EQ(Session(1).path().cost(), 11);
  EXPECT_EQ(Session(2).path().cost(), 5);

  Tick(TickBuilder().MoveGoal(2, {6, 1}));
  EXPECT_THAT(Ids(Tick(TickBuilder().PlaceTarget(7, {6, 4}))), ElementsAre(1));
  Tick(TickBuilder().RemoveTarget(7));
  EXPECT_THAT(Ids(Tick(TickBuilder().PlaceTarget(7, kGoal))), IsEmpty());
  EXPECT_EQ(FromProto(Session(1).goal()), (Cell{6, 4}));
}

TEST_F(TickTest, ATickThatFailsChangesNothing) {
  const uint64_t version = Tick().version();
  const auto good = [] { return TickBuilder().Edit(Block({3, 3})).Open(1, kStart, kGoal); };
  EXPECT_THAT(group.Tick(good().MoveStart(99, kStart)), Fails(Code::kNotFound, "99"));
  EXPECT_THAT(group.Tick(good().Follow(2, kStart, 99)), Fails(Code::kNotFound, "99"));
  EXPECT_THAT(group.Tick(good().Edit(Block({7, 7}))), Fails(Code::kOutOfRange, ""));
  EXPECT_THAT(group.Tick(good().Edit(RemoveObstacle("\xff"))),
              Fails(Code::kInvalidArgument, "UTF-8"));
  EXPECT_EQ(client.GetMap("room").value().version(), version);
  EXPECT_THAT(Ids(Tick()), IsEmpty());
}

TEST_F(TickTest, AReplyThatNeverArrivedIsReportedAgain) {
  Tick(TickBuilder().Open(1, kStart, kGoal));
  SessionGroup lost = group;
  ASSERT_THAT(Ids(lost.Tick(TickBuilder().Open(2, kStart, kGoal)).value()), ElementsAre(2));
  EXPECT_THAT(Ids(Tick()), ElementsAre(2));
}

TEST_F(TickTest, TheFirstTickOfAnAttachedHandleReportsEverySession) {
  Tick(TickBuilder().Open(1, kStart, kGoal));
  SessionGroup attached = client.AttachGroup(group.id()).value();
  EXPECT_THAT(Ids(attached.Tick().value()), ElementsAre(1));
}

TEST_F(TickTest, CanOmitAdvancesButNotOtherMoves) {
  Tick(TickBuilder().Open(1, kStart, {5, 0}).Open(2, kStart, {5, 0}));
  EXPECT_THAT(Ids(Tick(TickBuilder().MoveStart(1, {1, 0}).MoveStart(2, {0, 1}).OmitAdvances())),
              ElementsAre(2));
  EXPECT_EQ(Session(1).path().cost(), 4);
}

TEST_F(TickTest, AReplyOfManyPagesArrivesWhole) {
  std::vector<std::string> zigzag;
  for (int i = 0; i < 500; ++i) zigzag.insert(zigzag.end(), {"...", "##.", "...", ".##"});
  SessionGroup crowd = GroupOn("zigzag", zigzag);
  TickBuilder tick;
  for (int id = 0; id < 1000; ++id) tick.Open(id, {0, 0}, {0, 1999});
  const v1::TickResponse reply = crowd.Tick(tick).value();
  EXPECT_GT(reply.ByteSizeLong(), 4 << 20);
  EXPECT_THAT(Ids(reply), SizeIs(1000));
  EXPECT_THAT(Ids(crowd.Tick().value()), IsEmpty());

  GroupWatch watch = crowd.Watch();
  v1::WatchGroupResponse page;
  int watched = 0;
  do {
    page = watch.Next().value();
    EXPECT_LE(page.ByteSizeLong(), 4 << 20);
    watched += page.sessions_size();
  } while (page.more());
  EXPECT_EQ(watched, 1000);
}

TickQueue::Reply NextReply(TickQueue& queue) {
  while (true) {
    if (std::optional<TickQueue::Reply> reply = queue.Poll()) return *reply;
    std::this_thread::yield();
  }
}

TEST_F(TickTest, AQueueKeepsTheOrderAndGoesOnAfterAnError) {
  TickQueue queue(group);
  TickBuilder tick;
  ASSERT_TRUE(queue.Submit(tick.Open(1, kStart, kGoal)));
  ASSERT_TRUE(queue.Submit(tick.MoveStart(99, kStart)));
  for (int x = 1; x <= 6; ++x) ASSERT_TRUE(queue.Submit(tick.MoveStart(1, {x, 0})));

  EXPECT_THAT(Ids(NextReply(queue).value()), ElementsAre(1));
  EXPECT_THAT(NextReply(queue), Fails(Code::kNotFound, "99"));
  for (int x = 1; x <= 6; ++x) EXPECT_EQ(NextReply(queue).value().sessions().at(0).start().x(), x);
  EXPECT_EQ(queue.pending(), 0);
}

TEST_F(TickTest, AQueueNeverWaitsForTheServerAndLeavesARefusedTickWhole) {
  TickQueue queue(group, /*capacity=*/1);
  TickBuilder tick;
  server.Freeze();
  EXPECT_TRUE(queue.Submit(tick.Open(1, kStart, kGoal)));
  EXPECT_FALSE(queue.Submit(tick.Open(2, kStart, kGoal)));
  EXPECT_FALSE(queue.Poll());
  server.Thaw();
  EXPECT_THAT(Ids(NextReply(queue).value()), ElementsAre(1));
  ASSERT_TRUE(queue.Submit(tick.MoveStart(2, {1, 0}).MoveStart(2, {2, 0})));
  EXPECT_THAT(Ids(NextReply(queue).value()), ElementsAre(2));
  EXPECT_EQ(Session(2).start().x(), 2);  // The last move wins.
}

}  // namespace
}  // namespace keiro::e2e
