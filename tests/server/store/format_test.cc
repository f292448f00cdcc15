// What each storage format wrote must open for ever. Never write a fixture again: add one.

#include <chrono>
#include <filesystem>

#include "server/store/backup.h"
#include "server/store/schema.h"
#include "tests/server/support/stored_test.h"

namespace keiro::test {
namespace {

using testing::ElementsAre;

const std::filesystem::path kFormats = KEIRO_FORMATS_DIR;

// What the fixtures of format 1 were given. "town" holds every kind of change in its log, and
// "fork" holds what they made in its snapshot.
void PopulateFormat1(world::World& world) {
  const grid::Frame frame = grid::Frame::Create({-16, 8}, {32, 0}, {0, 0.5}).value();
  const grid::Map first = grid::Map::Create({10, 2},
                                            "....#.....~~..#....."
                                            "...................T",
                                            Weighing({{'~', 2.5}}), /*depth=*/2, frame)
                              .value();
  grid::Overrides giant = {"giant", 4, grid::Corners::kOne, {}, 2};
  giant.weights['T'] = 3000;
  const auto town = world.Create("town", first).value().map;
  const std::vector<Changes> edits = {
      {grid::Block{{{0, 0}, {3, 1}}}, grid::Open{{{1, 0}, {4, 1}}}},
      {grid::SetTerrain{{{7, 1}, {3, 1}}, '~'}},
      {grid::PutObstacle{{"cart", {{8, 0}, {2, 1}, 0, 2}}}, grid::PutObstacle{{"gone", {}}}},
      {grid::RemoveObstacle{"gone"}},
      {Setting(giant), Setting({"gone"}), Setting({.name = "walker", .walking = {{1, 2, 3}}})},
      {grid::RemoveProfile{"gone"}},
      {grid::PutLink{{"stairs", {5, 0, 0}, {6, 1, 1}, 1500, true, {"giant"}}},
       grid::PutLink{{"gone", {1, 0, 0}, {2, 0, 0}}}},
  };
  for (const Changes& edit : edits) town->Edit(edit).value();
  town->Edit(Changes{grid::RemoveLink{"gone"}}, {.request = {"last", 7}}).value();
  world.Fork("town", "fork", {std::chrono::hours(1)}).value();
  world.Fork("town", "gone").value();
  EXPECT_TRUE(world.Delete("gone").ok());
}

class Format : public StoredTest {
 protected:
  void ExpectFormat1() {
    Restart();
    world::World expected;
    PopulateFormat1(expected);
    ASSERT_THAT(Names(), ElementsAre("fork", "town"));
    for (const std::string& name : Names()) {
      EXPECT_THAT(Drawn(name),
                  ElementsAre("X.......XX", "~~..#..~~~", "", "........XX", ".........T"));
      EXPECT_EQ(Contents(Named(name).Latest().map), Contents((*expected.Find(name))->Latest().map));
    }
    EXPECT_EQ(Named("fork").birth().lease, std::chrono::hours(1));
    EXPECT_TRUE(Named("town").Edit(BlockAt(1)).ok());
  }
};

TEST_F(Format, 1OpensAsAFolder) {
  data = scratch / "old";
  std::filesystem::copy(kFormats / "1" / "data", data);
  const auto receipt = store::Store::Open(Folder(data), store::Database::Access::kRead)
                           .value()
                           ->FindReceipt("town", "last");
  EXPECT_EQ(receipt.value()->fingerprint, 7);
  ExpectFormat1();
  EXPECT_EQ(Named("town").Latest().number, receipt.value()->version + 1);
}

TEST_F(Format, 1RestoresFromABackup) {
  data = scratch / "restored";
  ASSERT_TRUE(store::Restore(kFormats / "1" / "backup.db", Folder(data)).ok());
  ExpectFormat1();
}

TEST_F(Format, OfThisReleaseHasAFixture) {
  EXPECT_EQ(Count("SELECT version FROM keiro_format"), store::kFormatVersion);
  EXPECT_TRUE(exists(kFormats / std::to_string(store::kFormatVersion)));
}

}  // namespace
}  // namespace keiro::test
