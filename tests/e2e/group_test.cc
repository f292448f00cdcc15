// A group's id, limits and lifetime.
#include <optional>
#include <string>

#include "absl/time/clock.h"
#include "tests/e2e/fixture/session_test.h"

namespace keiro::e2e {
namespace {

using Code = absl::StatusCode;
using GroupTest = SessionTest;

std::optional<GroupEnd> EndOf(SessionGroup group) { return ErrorGroupEnd(group.Tick().status()); }

TEST_F(GroupTest, ItsIdIsShellSafeAndNamesItsMap) {
  const std::string name = "café: ?>.~ 1";
  const std::string id = GroupOn(name, {".."}).id();
  EXPECT_THAT(id, testing::MatchesRegex("[A-Za-z0-9][A-Za-z0-9._-]*"));
  EXPECT_EQ(client.AttachGroup(id).value().map(), name);
  for (const char* bad : {"", "room", "a.b", "a.b.!", "a.b.c.d", "\xff.b.bQ"}) {
    EXPECT_THAT(client.AttachGroup(bad), Fails(Code::kInvalidArgument, "id")) << bad;
  }
}

TEST_F(GroupTest, RefusesWhatItCannotServe) {
  EXPECT_THAT(client.OpenGroup("atlantis"), Fails(Code::kNotFound, "atlantis"));
  EXPECT_THAT(client.OpenGroup("room", {.idle_seconds = 86'401}),
              Fails(Code::kInvalidArgument, "idle"));
  EXPECT_THAT(client.OpenGroup("room", {.max_sessions = 1'000'001}),
              Fails(Code::kInvalidArgument, "sessions"));
  Tick(TickBuilder().Open(1, kStart, kGoal));
  EXPECT_THAT(group.Read(1, {.alternatives = 65}), Fails(Code::kInvalidArgument, "alternatives"));
}

TEST_F(GroupTest, HoldsNoMoreSessionsOrTargetsThanItsLimit) {
  group = client.OpenGroup("room", {.max_sessions = 1}).value();
  Tick(TickBuilder().Open(1, kStart, kGoal).PlaceTarget(1, kGoal));
  EXPECT_THAT(group.Tick(TickBuilder().Open(2, kStart, kGoal)),
              Fails(Code::kResourceExhausted, ""));
  EXPECT_THAT(group.Tick(TickBuilder().PlaceTarget(2, kGoal)), Fails(Code::kResourceExhausted, ""));
  EXPECT_TRUE(group.Tick(TickBuilder().Open(1, kStart, {2, 0})).ok());
  Tick(TickBuilder().Close(1));
  EXPECT_TRUE(group.Tick(TickBuilder().Open(2, kStart, kGoal)).ok());
}

TEST_F(GroupTest, OpensNoSessionPastItsMemory) {
  group = client.OpenGroup("room", {.max_bytes = 10'000}).value();
  absl::Status status;
  for (int id = 0; id < 1000 && status.ok(); ++id) {
    status = group.Tick(TickBuilder().Open(id, kStart, kGoal)).status();
  }
  EXPECT_THAT(status, Fails(Code::kResourceExhausted, ""));
  EXPECT_EQ(Session(0).path().cost(), 12);
}

TEST_F(GroupTest, ClosingTwiceIsHarmless) {
  for (int i = 0; i < 2; ++i) EXPECT_TRUE(group.Close().ok());
  EXPECT_EQ(EndOf(group), GroupEnd::kClosed);
}

TEST_F(GroupTest, ExpiresUnlessItIsWatched) {
  const SessionGroup watched = client.OpenGroup("room", {.idle_seconds = 2}).value();
  GroupWatch watch = watched.Watch({.heartbeat = absl::Minutes(1)});
  ASSERT_TRUE(watch.Next().ok());
  const SessionGroup idle = client.OpenGroup("room", {.idle_seconds = 2}).value();
  // A call on a group would keep it alive.
  ASSERT_TRUE(Eventually([&] { return server.Metric("keiro_session_groups") < 3; }));
  EXPECT_EQ(EndOf(idle), GroupEnd::kExpired);
  EXPECT_EQ(EndOf(watched), std::nullopt);
}

TEST_F(GroupTest, EndsWhenItsMapIsDeletedOrReplaced) {
  ASSERT_TRUE(client.CreateMap("room", {"."}, {.replace = true}).ok());
  EXPECT_EQ(EndOf(group), GroupEnd::kMapDeleted);
  group = client.OpenGroup("room").value();
  ASSERT_TRUE(client.DeleteMap("room").ok());
  EXPECT_EQ(EndOf(group), GroupEnd::kMapDeleted);
}

TEST_F(GroupTest, IsLostAfterARestart) {
  ASSERT_EQ(server.Stop().exit_code, 0);
  const TestServer restarted;
  EXPECT_EQ(EndOf(Client(restarted.address()).AttachGroup(group.id()).value()), GroupEnd::kLost);
}

}  // namespace
}  // namespace keiro::e2e
