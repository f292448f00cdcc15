#include "server/rpc/admission.h"

#include <gtest/gtest.h>

#include <atomic>
#include <functional>
#include <latch>
#include <list>
#include <thread>

#include "server/rpc/batch.h"
#include "server/rpc/work.h"
#include "server/world/overloaded.h"
#include "tests/server/support/scene.h"
#include "tests/support/patience.h"

namespace keiro::rpc {
namespace {

void AwaitThat(absl::FunctionRef<bool()> condition) { ASSERT_TRUE(test::Eventually(condition)); }

// Does enough work to need a turn.
absl::Status Compute(Call /*call*/) {
  Work::Poll(Work::kWorkPerCheck);
  return absl::OkStatus();
}

absl::Status ComputeForEver(Call /*call*/) {
  while (!Work::Poll(1)) {
  }
  return absl::OkStatus();
}

absl::Status DoLittle(Call /*call*/) { return absl::OkStatus(); }

class AdmissionTest : public testing::Test {
 protected:
  ~AdmissionTest() override { abandoned = true; }

  absl::Status Run(CallKind kind, absl::FunctionRef<absl::Status(Call)> handler) {
    return admission.Run(kind, {[this] { return abandoned.load(); }}, handler).status;
  }

  // Starts a call, again and again if it is shed.
  void Start(CallKind kind, const std::function<absl::Status(Call)>& handler) {
    threads.emplace_back([=, this] {
      while (world::IsOverloaded(Run(kind, handler)) && !abandoned) std::this_thread::yield();
    });
  }

  Admission admission{{.cores = 1, .queue_per_core = 16, .most_calls = 200}};
  std::atomic<bool> abandoned = false;
  std::list<std::jthread> threads;
};

TEST_F(AdmissionTest, LetsACallPastOneThatNeverEnds) {
  Start(CallKind::kQuery, ComputeForEver);
  AwaitThat([&] { return admission.calls() == 1; });
  for (int call = 0; call < 20; ++call) EXPECT_EQ(Run(CallKind::kQuery, Compute), absl::OkStatus());
}

TEST_F(AdmissionTest, ACallThatMustWaitLetsGoAndBeginsAgain) {
  Start(CallKind::kQuery, ComputeForEver);
  int runs = 0;
  AwaitThat([&] {
    runs = 0;
    const auto handler = [&](Call call) {
      ++runs;
      return Compute(call);
    };
    EXPECT_EQ(Run(CallKind::kQuery, handler), absl::OkStatus());
    return runs > 1;
  });
  EXPECT_EQ(runs, 2);
}

TEST_F(AdmissionTest, ShedsLongCallsWhileTheQueueIsFullButNotSmallOnes) {
  for (int call = 0; call < 8; ++call) Start(CallKind::kQuery, ComputeForEver);
  absl::Status status;
  AwaitThat([&] { return !(status = Run(CallKind::kQuery, Compute)).ok(); });
  EXPECT_TRUE(world::IsOverloaded(status));
  EXPECT_TRUE(
      test::Fails(status, absl::StatusCode::kResourceExhausted, "16 places of its --queue"));
  EXPECT_EQ(Run(CallKind::kQuery, DoLittle), absl::OkStatus());
  EXPECT_EQ(Run(CallKind::kChange, DoLittle), absl::OkStatus());

  // A tick could not be stopped once it had begun.
  bool begun = true;
  AwaitThat([&] {
    begun = false;
    return world::IsOverloaded(Run(CallKind::kSession, [&](Call call) {
      begun = true;
      return Compute(call);
    }));
  });
  EXPECT_FALSE(begun);

  abandoned = true;
  threads.clear();
  EXPECT_EQ(admission.calls() + admission.queued(), 0);
  abandoned = false;
  EXPECT_EQ(Run(CallKind::kQuery, Compute), absl::OkStatus());
}

TEST_F(AdmissionTest, AnswersQueriesWhileAHundredChangesWaitForTheStore) {
  std::latch stored(1);
  std::atomic<int> waiting = 0;
  for (int call = 0; call < 100; ++call) {
    // Some hold a turn as they begin to wait.
    Start(CallKind::kChange, [&, searches = call % 20 == 0](Call own) {
      if (searches) Compute(own).IgnoreError();
      ++waiting;
      stored.wait();
      return absl::OkStatus();
    });
  }
  AwaitThat([&] { return waiting == 100; });
  EXPECT_EQ(Run(CallKind::kQuery, Compute), absl::OkStatus());
  const absl::Status status = Run(CallKind::kChange, DoLittle);
  EXPECT_TRUE(world::IsOverloaded(status));
  EXPECT_TRUE(test::Fails(status, absl::StatusCode::kResourceExhausted, "--max-calls"));
  stored.count_down();
  threads.clear();
}

TEST_F(AdmissionTest, VoidsAnAnswerThatWasCutShortButNotAChangeThatWasMade) {
  abandoned = true;
  EXPECT_TRUE(absl::IsCancelled(Run(CallKind::kQuery, ComputeForEver)));
  EXPECT_TRUE(absl::IsCancelled(Run(CallKind::kSession, ComputeForEver)));
  EXPECT_EQ(Run(CallKind::kChange, ComputeForEver), absl::OkStatus());
  EXPECT_TRUE(absl::IsCancelled(Run(CallKind::kChange, [](Call call) {
    ComputeForEver(call).IgnoreError();
    return absl::FailedPreconditionError("the search reached its limit");
  })));
}

TEST(RunBatch, FailsIfAnyOfItsThreadsIsInterrupted) {
  Admission admission({.cores = 4});
  std::atomic<int> done = 0;
  const auto handler = [&](Call call) {
    return RunBatch(call, 100, [&](Batch& batch) {
      batch.ForEach([&](int item) {
        std::this_thread::sleep_for(std::chrono::microseconds(200));
        if (item == 99) ComputeForEver(call).IgnoreError();
        ++done;
      });
    });
  };
  EXPECT_TRUE(absl::IsCancelled(
      admission.Run(CallKind::kQuery, {[&] { return done == 99; }}, handler).status));
}

TEST(RunBatch, StartsAgainOnOneCoreIfThereIsNoMemoryForAll) {
  Admission admission({.cores = 4});
  int attempts = 0;
  const auto handler = [&](Call call) {
    ++attempts;
    std::atomic<int> workers = 0;
    return RunBatch(call, 20, [&](Batch& batch) {
      if (++workers > 1) Work::Afford(size_t{1} << 50).IgnoreError();
      batch.ForEach(
          [](int /*item*/) { std::this_thread::sleep_for(std::chrono::microseconds(200)); });
    });
  };
  const size_t old_total = world::TotalMemory();
  world::SetTotalMemory(size_t{1} << 49);
  EXPECT_EQ(admission.Run(CallKind::kQuery, {[] { return false; }}, handler).status,
            absl::OkStatus());
  world::SetTotalMemory(old_total);
  EXPECT_EQ(attempts, 2);
}

}  // namespace
}  // namespace keiro::rpc
