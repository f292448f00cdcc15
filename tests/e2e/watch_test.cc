// What a watch stream sends, and how it ends.
#include <cstdint>
#include <future>

#include "tests/e2e/fixture/session_test.h"

namespace keiro::e2e {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;
using Code = absl::StatusCode;

// The next message that is not a heartbeat, or the error that ends the stream.
absl::StatusOr<v1::WatchGroupResponse> News(GroupWatch& watch) {
  while (true) {
    absl::StatusOr<v1::WatchGroupResponse> news = watch.Next();
    if (!news.ok() || !news->sessions().empty() || !news->closed().empty()) return news;
  }
}

// Session 1 walks along the top of the room, and session 2 along the bottom.
class WatchTest : public SessionTest {
 protected:
  WatchTest() { Tick(TickBuilder().Open(1, kStart, {6, 0}).Open(2, {0, 6}, kGoal)); }

  // A watch that has had the current state.
  GroupWatch CaughtUp(const WatchOptions& options = {}) const {
    GroupWatch watch = group.Watch(options);
    EXPECT_THAT(Ids(watch.Next().value()), UnorderedElementsAre(1, 2));
    return watch;
  }
};

TEST_F(WatchTest, SendsTheCurrentStateAndThenOnlyWhatChanges) {
  GroupWatch watch = CaughtUp();
  Edit(Block({6, 3}));  // On neither path.
  const uint64_t version = Edit(Block({1, 6}));
  const v1::WatchGroupResponse news = News(watch).value();
  ASSERT_THAT(Ids(news), ElementsAre(2));
  EXPECT_EQ(news.version(), version);
  EXPECT_EQ(news.sessions(0).path().cost(), 18);
}

TEST_F(WatchTest, SendsOpensAndCloses) {
  GroupWatch watch = CaughtUp();
  Tick(TickBuilder().Open(3, kStart, kGoal).Close(1));
  const v1::WatchGroupResponse news = News(watch).value();
  EXPECT_THAT(Ids(news), ElementsAre(3));
  EXPECT_THAT(news.closed(), ElementsAre(1));
}

TEST_F(WatchTest, CanOmitAdvances) {
  GroupWatch watch = CaughtUp({.omit_advances = true});
  Tick(TickBuilder().MoveStart(1, {1, 0}));
  Tick(TickBuilder().MoveStart(2, {0, 5}));
  EXPECT_THAT(Ids(News(watch).value()), ElementsAre(2));
}

TEST_F(WatchTest, AQuietStreamHasHeartbeats) {
  GroupWatch watch = CaughtUp({.heartbeat = absl::Milliseconds(10)});
  for (int i = 0; i < 3; ++i) EXPECT_THAT(Ids(watch.Next().value()), IsEmpty());
  EXPECT_THAT(group.Watch({.heartbeat = absl::ZeroDuration()}).Next(),
              Fails(Code::kInvalidArgument, "heartbeat"));
}

TEST_F(WatchTest, NoticesThatTheHeartbeatsHaveStopped) {
  const Client impatient(server.address(), absl::Milliseconds(200));
  GroupWatch watch =
      impatient.AttachGroup(group.id()).value().Watch({.heartbeat = absl::Milliseconds(10)});
  server.Freeze();
  while (watch.Next().ok()) {
  }
  server.Thaw();
  EXPECT_THAT(watch.Next(), Fails(Code::kDeadlineExceeded, server.address()));
}

TEST_F(WatchTest, ASlowReaderGetsTheLatestStateAndNotEveryOne) {
  constexpr int kTicks = 300;  // Far more than the network's buffers hold.
  GroupWatch watch = CaughtUp();
  TickBuilder crowd;
  for (int id = 0; id < 2000; ++id) crowd.Follow(id, kStart, 7);
  Tick(crowd.PlaceTarget(7, kStart));
  for (int i = 0; i < kTicks; ++i) Tick(TickBuilder().PlaceTarget(7, {6, i % 2}));
  Tick(TickBuilder().PlaceTarget(7, kGoal));

  int messages = 1;
  while (FromProto(News(watch).value().sessions().at(0).goal()) != kGoal) ++messages;
  EXPECT_LT(messages, kTicks);
}

TEST_F(WatchTest, AnotherThreadCanCancelIt) {
  GroupWatch watch = CaughtUp();
  auto news = std::async(std::launch::async, [&] { return News(watch); });
  watch.Cancel();
  EXPECT_THAT(news.get(), Fails(Code::kCancelled, ""));
}

TEST_F(WatchTest, EndsWithItsGroupAndSaysWhy) {
  GroupWatch closed = CaughtUp();
  ASSERT_TRUE(group.Close().ok());
  EXPECT_EQ(ErrorGroupEnd(News(closed).status()), GroupEnd::kClosed);

  GroupWatch orphan = client.OpenGroup("room").value().Watch();
  ASSERT_TRUE(orphan.Next().ok());
  ASSERT_TRUE(client.DeleteMap("room").ok());
  EXPECT_EQ(ErrorGroupEnd(News(orphan).status()), GroupEnd::kMapDeleted);
}

TEST_F(WatchTest, DoesNotKeepTheServerFromShuttingDownCleanly) {
  const Client impatient(server.address(), {.retry_for = absl::ZeroDuration()});
  GroupWatch watch = impatient.AttachGroup(group.id()).value().Watch();
  ASSERT_TRUE(watch.Next().ok());
  const Outcome outcome = server.Stop();
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_THAT(News(watch), Fails(Code::kUnavailable, server.address()));
}

}  // namespace
}  // namespace keiro::e2e
