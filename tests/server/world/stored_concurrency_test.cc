// Many threads on a stored world.

#include <atomic>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "tests/server/support/stored_test.h"

namespace keiro::test {
namespace {

constexpr int kThreads = 6;

void OnThreads(absl::FunctionRef<void(int)> work) {
  std::vector<std::jthread> threads;
  threads.reserve(kThreads);
  for (int thread = 0; thread < kThreads; ++thread) threads.emplace_back(work, thread);
}

using StoredConcurrency = StoredTest;

TEST_F(StoredConcurrency, TwinRequestsApplyOnceAndAgreeOnTheirVersion) {
  constexpr int kRequests = 100;
  for (const bool ephemeral : {false, true}) {
    const std::string name = ephemeral ? "match" : "town";
    const auto map =
        world->Create(name, MapOf({std::string(kRequests, '.')}), {.ephemeral = ephemeral})->map;
    const uint64_t first = map->Latest().number;
    std::atomic<int> applied = 0;
    OnThreads([&](int /*thread*/) {
      for (int i = 0; i < kRequests; ++i) {
        // Half would be refused if they were taken for new.
        const world::Conditions conditions = {
            .version = i % 2 == 0 ? std::optional(first + i) : std::nullopt,
            .request = {std::to_string(i), 1}};
        uint64_t version = 0;
        const auto repeated = world->Once(name, conditions.request, [&] {
          const auto edited = map->Edit(BlockAt(i), conditions);
          if (edited.ok()) version = edited->number;
          applied += edited.ok() ? 1 : 0;
          return edited.status();
        });
        ASSERT_EQ(repeated.status(), absl::OkStatus());
        EXPECT_EQ(repeated->value_or(version), first + i + 1);
        EXPECT_GE(map->Latest().number, first + i + 1);
      }
    });
    EXPECT_EQ(applied, kRequests);
  }
}

TEST_F(StoredConcurrency, AReplacementInheritsEveryAcknowledgedEdit) {
  const auto terrain = [](int life) {
    return MapOf(Drawing(kThreads, std::string(100, '.') + (life % 2 == 0 ? '.' : '#')));
  };
  ASSERT_TRUE(world->Create("town", terrain(0)).ok());
  OnThreads([&](int thread) {
    for (int x = 0; x < 100;) {
      if (thread == 0 && x % 5 == 0) {
        ASSERT_TRUE(world->Create("town", terrain(x), {.replace = true, .inherit = true}).ok());
      }
      const absl::Status status = world->Find("town").value()->Edit(BlockAt(x, thread)).status();
      ASSERT_TRUE(status.ok() || absl::IsAborted(status)) << status;
      x += status.ok() ? 1 : 0;
    }
  });
  Restart();
  EXPECT_THAT(Drawn("town"), testing::Each(std::string(100, 'X') + '#'));
}

}  // namespace
}  // namespace keiro::test
