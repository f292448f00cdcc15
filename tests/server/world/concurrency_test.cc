// Edits, queries and index builds at once. CI runs this under ThreadSanitizer too.

#include <gtest/gtest.h>

#include <atomic>
#include <barrier>
#include <string>
#include <thread>
#include <vector>

#include "server/route/scratch_pool.h"
#include "server/route/searcher.h"
#include "server/world/world.h"
#include "tests/server/support/model.h"
#include "tests/server/support/scene.h"

namespace keiro::world {
namespace {

constexpr int kEditsMade = 150;
constexpr int kReaders = 3;

TEST(Concurrency, EveryAnswerIsExactOnItsVersionAndNeverStale) {
  test::Dice dice(5);
  test::Model model({70, 30}, dice);
  World world;
  const auto map = world.Create("town", model.ToMap(grid::Profile::Standard()))->map;
  const uint64_t first = map->Latest().number;

  std::vector<test::Model> truth = {model};
  std::vector<std::vector<grid::Change>> edits;
  for (int edit = 0; edit < kEditsMade; ++edit) {
    edits.push_back(model.EditAtRandom(dice));
    truth.push_back(model);
  }

  route::ScratchPool<route::Searcher> searchers;
  std::atomic<uint64_t> acknowledged = first;
  std::atomic<int> answers = 0;
  const auto read = [&](const std::stop_token& stop, int seed) {
    for (test::Dice own(seed); !stop.stop_requested(); ++answers) {
      const grid::Profile profile = test::ProfileOf(test::kEveryRule[own.Below(4)]);
      const uint64_t least = acknowledged;
      const Snapshot snapshot =
          map->Read({.moves = profile.moves, .corners = profile.corners}).value();
      EXPECT_GE(snapshot.version(), least);
      const route::Query query = {own.CellIn(model.extent()), own.CellIn(model.extent()),
                                  test::kEveryAlgorithm[own.Below(test::kEveryAlgorithm.size())]};
      const auto searcher = searchers.Take();
      const route::Answer answer = searcher->FindPath(snapshot.view(), query);
      snapshot.Charge(50 * answer.effort);  // So that rebuilds land among the edits too.
      EXPECT_TRUE(test::IsExact(truth[snapshot.version() - first].ToPlainGrid(profile), query.start,
                                query.goal, answer,
                                snapshot.view().board().weights().ToUserCost(answer.cost)));
    }
  };
  std::vector<std::jthread> readers;
  readers.reserve(kReaders);
  for (int reader = 0; reader < kReaders; ++reader) readers.emplace_back(read, reader);
  for (const auto& changes : edits) {
    acknowledged = map->Edit(changes)->number;
    // So that the next edit lands mid-build.
    if (acknowledged % 4 == 0) map->AwaitIndexes(map->Latest(), {}).IgnoreError();
    for (const int seen = answers; answers < seen + 2 * kReaders;) std::this_thread::yield();
  }
  EXPECT_EQ(acknowledged, first + kEditsMade);
}

TEST(Concurrency, NoEditIsLostAmongSeveralWriters) {
  constexpr int kSide = 40;
  World world;
  const auto map =
      world.Create("town", test::MapOf(test::Drawing(4, std::string(kSide, '.'))))->map;
  {
    std::vector<std::jthread> writers;
    writers.reserve(4);
    for (int y = 0; y < 4; ++y) {
      writers.emplace_back([&, y] {
        for (int x = 0; x < kSide; ++x)
          EXPECT_TRUE(map->Edit(std::vector<grid::Change>{grid::Block{{{x, y}}}}).ok());
      });
    }
  }
  EXPECT_EQ(test::DrawingOf(map->Latest().map), test::Drawing(4, std::string(kSide, 'X')));
}

// Each tower is harmless on the version that its builder saw, so only an atomic check leaves a gap.
TEST(Concurrency, TowersNeverCloseTheLastGap) {
  constexpr int kBuilders = 4;
  constexpr int kSide = 12;
  World world;
  const auto map =
      world.Create("town", test::MapOf(test::Drawing(kBuilders, std::string(kSide, '.'))))->map;
  const std::vector<Connection> across = {{{0, 0}, {{{kSide - 1, 0}}}}};
  const auto is_found = [](const route::Answer& answer, const grid::Board& /*board*/) {
    EXPECT_EQ(answer.status, route::PathStatus::kFound);
    return true;
  };
  for (int x = 1; x < kSide - 1; x += 2) {
    std::atomic<int> built = 0;
    std::barrier together(kBuilders);
    const auto build = [&](int y) {
      together.arrive_and_wait();
      built +=
          map->Edit(test::Changes{grid::Block{{{x, y}}}}, {.keep_connected = across}).ok() ? 1 : 0;
      EXPECT_TRUE(map->Try({}, across, is_found).ok());
      const auto fork = world.Fork("town", std::to_string(x * kBuilders + y)).value();
      EXPECT_TRUE(fork->Try({}, across, is_found).ok());
    };
    std::vector<std::jthread> builders;
    builders.reserve(kBuilders);
    for (int y = 0; y < kBuilders; ++y) builders.emplace_back(build, y);
    builders.clear();
    EXPECT_EQ(built, kBuilders - 1);
  }
}

TEST(Concurrency, MapsComeAndGoUnderTheirReaders) {
  World world;
  const std::jthread churn([&](const std::stop_token& stop) {
    for (int life = 0; !stop.stop_requested(); ++life) {
      EXPECT_TRUE(world
                      .Create("town", test::MapOf({"....", life % 2 == 0 ? "...." : "...#"}),
                              {.replace = true})
                      .ok());
      if (life % 3 == 0) world.Delete("town").IgnoreError();
    }
  });
  route::Searcher searcher;
  for (int answers = 0; answers < 2000;) {
    const auto map = world.Find("town");
    if (!map.ok()) continue;
    EXPECT_EQ(searcher.FindPath((*map)->Read().view(), {{0, 0}, {3, 0}}).cost, 3 * grid::kStraight);
    ++answers;
  }
}

}  // namespace
}  // namespace keiro::world
