#include "server/world/indexer.h"

#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <string>
#include <vector>

#include "server/world/world.h"
#include "tests/server/support/scene.h"
#include "tests/support/patience.h"

namespace keiro::world {
namespace {

using route::Layer;
using test::Eventually;
using test::kPatience;

class Indexing : public testing::Test {
 protected:
  void Edit(const grid::Change& change) { ASSERT_TRUE(map_->Edit(std::vector{change}).ok()); }
  void Settle() { ASSERT_TRUE(map_->AwaitIndexes(map_->Latest(), kPatience).value()); }
  route::Answer Cross(const Snapshot& snapshot) {
    return searcher_.FindPath(snapshot.view(), {{0, 0}, {4, 0}});
  }
  int Done(IndexJob job) const { return jobs_[static_cast<int>(job)]; }

  std::array<std::atomic<int>, 4> jobs_ = {};
  World world_{
      {.on_index_job = [this](IndexJob job, Clock::duration) { ++jobs_[static_cast<int>(job)]; }}};
  std::shared_ptr<LiveMap> map_ = world_
                                      .Create("town", test::MapOf({"..#..",  //
                                                                   "..#..",  //
                                                                   "....."}))
                                      ->map;
  route::Searcher searcher_;
};

TEST_F(Indexing, BuildsEverythingAfterLoading) {
  EXPECT_TRUE(Eventually([&] { return map_->Summarise(map_->Latest()).indexes.ready; }));
  EXPECT_NE(map_->Read().view().labels(), nullptr);
  const IndexReport report = map_->Summarise(map_->Latest()).indexes;
  EXPECT_EQ(report.landmarks, 16);
  EXPECT_TRUE(report.labels);
  EXPECT_GT(report.bytes, 0);
}

TEST_F(Indexing, RepairsLandmarksUnaskedAfterAWallIsRemoved) {
  Settle();
  Edit(grid::Open{{{2, 1}}});
  EXPECT_TRUE(Eventually([&] { return Done(IndexJob::kRepair) == 1; }));
  EXPECT_NE(map_->Read().view().landmarks(), nullptr);
  EXPECT_EQ(Cross(map_->Read()).cost, 2 * grid::kStraight + 2 * grid::kDiagonal);
}

TEST_F(Indexing, SplitsRegionsUnaskedEachTimeADoorShuts) {
  Settle();
  for (int time = 0; time < 3; ++time) {
    Edit(grid::Block{{{2, 2}}});
    EXPECT_TRUE(Eventually([&] { return Cross(map_->Read()).layer == Layer::kRegions; }));
    Edit(grid::Open{{{2, 2}}});
    EXPECT_EQ(Cross(map_->Read()).status, route::PathStatus::kFound);
  }
}

TEST_F(Indexing, LabelsAMapAgainOnceItHoldsStill) {
  Settle();
  Edit(grid::Block{{{0, 2}}});
  EXPECT_TRUE(Eventually([&] { return map_->Read().view().labels() != nullptr; }));
}

TEST_F(Indexing, BuildsForAnotherProfileOnceItIsUsedEnough) {
  const grid::Overrides four = {.moves = 4};
  Settle();
  EXPECT_EQ(Cross(map_->Read(four).value()).layer, Layer::kJump);
  map_->Read(four)->Charge(1'000);
  EXPECT_TRUE(Eventually([&] { return map_->Read(four)->view().labels() != nullptr; }));
}

TEST(IndexBudget, GivesLaterMapsFewerLandmarksAndIsReturnedOnDelete) {
  constexpr size_t kBudget = 1'600'000;
  World world({.index_bytes = kBudget});
  const auto load = [&](const std::string& name) {
    const auto map =
        world.Create(name, test::MapOf(test::Drawing(100, std::string(100, '.'))))->map;
    EXPECT_TRUE(map->AwaitIndexes(map->Latest(), kPatience).value());
    return map->Summarise(map->Latest()).indexes;
  };
  std::vector<int> landmarks;
  for (const char* name : {"a", "b", "c", "d"}) landmarks.push_back(load(name).landmarks);
  EXPECT_EQ(landmarks, (std::vector{16, 8, 4, 0}));
  route::Searcher searcher;
  EXPECT_EQ(searcher
                .FindPath(world.Find("d").value()->Read().view(),
                          {{0, 0}, {9, 5}, route::Algorithm::kLandmarks})
                .layer,
            Layer::kJump);

  ASSERT_TRUE(world.Delete("a").ok());
  // The background may hold on to a deleted map for a moment.
  EXPECT_TRUE(Eventually([&] { return load("e").landmarks > 0 || !world.Delete("e").ok(); }));
  EXPECT_GT(load("e").landmarks, 0);
}

}  // namespace
}  // namespace keiro::world
