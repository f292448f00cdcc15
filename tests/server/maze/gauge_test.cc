#include "server/maze/gauge.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "drawn.h"
#include "plain_features.h"
#include "server/maze/design.h"
#include "tests/server/support/trial.h"

namespace keiro::maze {
namespace {

using grid::Cell;

Measurement MeasureDrawing(const Drawing& rows, Cell start, Cell goal,
                           std::string* parts = nullptr) {
  grid::Bitboard open({static_cast<int>(rows[0].size()), static_cast<int>(rows.size())});
  for (int y = 0; y < std::ssize(rows); ++y) {
    for (int x = 0; x < std::ssize(rows[y]); ++x)
      open.Set(open.layout().NodeOf({x, y}), rows[y][x] == '.');
  }
  static Gauge gauge;  // So that each test but the first finds its scratch memory used.
  return gauge.Measure(open, start, goal, parts).value();
}

void ExpectAsPlain(const Drawing& rows, Cell start, Cell goal) {
  SCOPED_TRACE(testing::PrintToString(rows));
  const Measurement measured = MeasureDrawing(rows, start, goal);
  auto plain = PlainFeatures(rows, {start.x, start.y}, {goal.x, goal.y});
  ASSERT_EQ(measured.flaw.has_value(), !plain.has_value());
  for (size_t index = 0; plain.has_value() && index < kFeatureNames.size(); ++index)
    EXPECT_NEAR(measured.features[index], (*plain)[kFeatureNames[index]], 1e-9)
        << kFeatureNames[index];
}

TEST(Gauge, MeasuresAMazeThatIsWorkedOutHere) {
  // clang-format off
  const Drawing rows = {"#########",
                        "#.......#",   // ***aaaa   The solution runs right, down and right.
                        "#.#.###.#",   // c#*###a   On its left are a, of 6 cells, and b, of 2.
                        "#.#...#.#",   // c#*bb#a   On its right is c, of 4.
                        "#.#.#####",   // c#*####   Only a and b face each other.
                        "#.#.....#",   // c#*****
                        "#########"};
  // clang-format on
  const Measurement measured = MeasureDrawing(rows, {1, 1}, {7, 5});
  EXPECT_FALSE(measured.flaw.has_value());
  const Features expected = {14, 3, 2, 0, 4, 11, 2, 12, 1, 8, 2, 2, 4, 1, 0, -1.0 / 6, -1.0 / 6};
  EXPECT_THAT(measured.features, testing::Pointwise(testing::DoubleEq(), expected));
}

TEST(Gauge, LeavesABranchsHollowsOutOfItsOutline) {
  // clang-format off
  const Drawing comb = {".......",
                        ".######",
                        ".......",
                        ".#.#.#.",
                        ".#.#.#.",
                        ".#.#.#."};
  const Drawing parts = {"*******",
                         "o######",
                         "ooooooo",
                         "o#r#r#o",
                         "o#r#r#o",
                         "o#o#o#o"};
  // clang-format on
  std::string bytes;
  EXPECT_EQ(MeasureDrawing(comb, {0, 0}, {6, 0}, &bytes).features[kPerimeterSum], 16);
  for (char& part : bytes) part = "#*lr???o"[part & 7];
  EXPECT_EQ(Drawing(absl::StrSplit(bytes, absl::ByLength(7))), parts);
}

TEST(Gauge, TakesCellsOffTheMapForWalls) {
  // The ends of two rows are not neighbours, however the rows are laid out.
  for (int width = 5; width < 20; ++width) {
    const std::string gap(width - 2, '#');
    ExpectAsPlain({"." + gap + ".", "." + gap + ".", std::string(width, '.')}, {0, 2},
                  {width - 1, 2});
  }
  EXPECT_EQ(MeasureDrawing({"."}, {0, 0}, {0, 0}).features, (Features{0, 0, 0, 0, 1, 1}));
}

TEST(Gauge, NamesALoopInOrder) {
  // clang-format off
  const Measurement measured = MeasureDrawing({".....",
                                               "##.#.",
                                               "##..."}, {0, 0}, {4, 2});
  // clang-format on
  const std::vector<Cell> loop = measured.flaw.value().cells;
  EXPECT_TRUE(measured.flaw.value().loop);
  ASSERT_EQ(loop.size(), 8);
  for (size_t index = 0; index < loop.size(); ++index) {
    const Cell step = loop[(index + 1) % loop.size()] - loop[index];
    EXPECT_EQ(std::abs(step.x) + std::abs(step.y), 1);
    EXPECT_GE(loop[index].x, 2);
  }
  EXPECT_EQ(measured.features, (Features{5, 3, 1, 0, 1}));
}

TEST(Gauge, ListsOnlyAStretchOfALongLoop) {
  const std::string row(6000, '.');
  const Flaw flaw =
      MeasureDrawing({row, "." + std::string(5998, '#') + ".", row}, {0, 0}, {0, 0}).flaw.value();
  EXPECT_EQ(flaw.size, 12'002);
  EXPECT_EQ(flaw.cells.size(), Flaw::kMostCells);
  EXPECT_EQ(
      std::ranges::adjacent_find(flaw.cells, [](Cell a, Cell b) { return StepCount(a - b) != 1; }),
      flaw.cells.end());
}

TEST(Gauge, NamesAPartThatIsCutOff) {
  const Flaw flaw = MeasureDrawing({"..#..#."}, {0, 0}, {1, 0}).flaw.value();
  EXPECT_FALSE(flaw.loop);
  EXPECT_EQ(flaw.cells, (std::vector<Cell>{{3, 0}, {4, 0}}));
}

TEST(Gauge, AgreesWithTheDefinitionsAndTheBoundsOnGeneratedMazes) {
  Random random(1);
  for (int round = 0; round < 150 * test::SeedFactor(); ++round) {
    const Recipe recipe = {kPerfectGenerators[round % 6], 1 + 2 * random.Below(8),
                           1 + 2 * random.Below(8), 1, random.Bits()};
    const Drawing rows = DrawingOf(Generate(recipe).value());
    const Cell corner = {static_cast<int>(recipe.width), static_cast<int>(recipe.height)};
    ExpectAsPlain(rows, {1, 1}, corner);
    const Features features = MeasureDrawing(rows, {1, 1}, corner).features;
    for (size_t index = 0; index < features.size(); ++index) {
      const Design exactly = {{static_cast<Feature>(index), features[index], features[index]}};
      EXPECT_EQ(CheckDesign(exactly, recipe.rooms()), absl::OkStatus());
    }
  }
}

// Such a tree keeps to no lattice of rooms, and its ends lie anywhere.
TEST(Gauge, AgreesWithTheDefinitionsOnAnyTreeAndOnNearMisses) {
  Random random(2);
  for (int round = 0; round < 300 * test::SeedFactor(); ++round) {
    const grid::Extent extent = {1 + random.Below(17), 1 + random.Below(12)};
    const auto any_cell = [&] {
      return Cell{random.Below(extent.width), random.Below(extent.height)};
    };
    Drawing rows(extent.height, std::string(extent.width, '#'));
    std::vector<Cell> tree = {any_cell()};
    rows[tree[0].y][tree[0].x] = '.';
    for (int attempt = 0; attempt < 8 * extent.cells(); ++attempt) {
      const Cell cell = any_cell();
      const auto is_open = [&](Cell step) {
        return extent.Contains(cell + step) && rows[cell.y + step.y][cell.x + step.x] == '.';
      };
      if (is_open({}) || std::ranges::count_if(
                             std::array<Cell, 4>{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}}, is_open) != 1)
        continue;
      rows[cell.y][cell.x] = '.';
      tree.push_back(cell);
    }
    if (const Cell extra = any_cell(); round % 4 == 0) rows[extra.y][extra.x] = '.';
    ExpectAsPlain(rows, tree[random.Below(tree.size())], tree[random.Below(tree.size())]);
  }
}

}  // namespace
}  // namespace keiro::maze
