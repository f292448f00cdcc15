#include "server/pursuit/ground.h"

#include <gtest/gtest.h>

#include <deque>

#include "pitch.h"
#include "server/grid/random.h"
#include "server/pursuit/neighbours.h"

namespace keiro::pursuit {
namespace {

// Walls, and links of which some are one-way. The top left cell is open.
grid::Board RandomBoard(Random& random) {
  test::Drawing rows(9, std::string(11, '.'));
  const int walls = 20 + random.Below(25);
  for (std::string& row : rows) {
    for (char& cell : row) cell = random.Percent(walls) ? '#' : '.';
  }
  rows[0][0] = '.';
  test::Changes links;
  for (int i = 0; i < 5; ++i) {
    links.emplace_back(grid::PutLink{{.id = std::to_string(i),
                                      .from = {random.Below(5), random.Below(9)},
                                      .to = {5 + random.Below(6), random.Below(9)},
                                      .both_ways = random.Percent(50)}});
  }
  const grid::Profile profile = random.Percent(70) ? FourMoves() : grid::Profile::Standard();
  return {test::MapOf(rows, profile).Edit(links).value(), profile};
}

// The steps to every spot after the move `from`, by a breadth-first search over single moves.
std::vector<int> PlainSteps(const Graph& graph, Move from, bool turning_back) {
  std::vector<int> steps(graph.spots(), kFar);
  std::vector<bool> made(kNone);
  for (std::deque<std::pair<Move, int>> queue = {{from, 0}}; !queue.empty(); queue.pop_front()) {
    const auto [move, count] = queue.front();
    const Spot spot = graph[move].to;
    steps[spot] = std::min(steps[spot], count);
    for (const Move exit : graph.Exits(spot)) {
      const bool back = graph[exit].to == graph.Origin(move) && graph.Exits(spot).size() > 1;
      if (made[exit] || (back && !turning_back)) continue;
      made[exit] = true;
      queue.emplace_back(exit, count + 1);
    }
  }
  return steps;
}

void ExpectPlainDistances(Ground& ground, Random& random) {
  const Graph& graph = ground.graph;
  for (int trial = 0; trial < 8; ++trial) {
    const auto spot = static_cast<Spot>(random.Below(graph.spots()));
    const std::span<const Move> exits = graph.Exits(spot);
    const Move move =
        trial == 0 || exits.empty() ? spot : exits[random.Below(static_cast<int>(exits.size()))];
    const std::vector<int> shortest = PlainSteps(graph, move, true);
    const std::vector<int> onward = PlainSteps(graph, move, false);
    for (Spot goal = 0; goal < graph.spots(); ++goal) {
      const Field field = ground.distances.To(goal);
      ASSERT_EQ(std::min(field.From(graph[move]), kFar), shortest[goal]);
      ASSERT_EQ(std::min(field.Onward(graph[move]), kFar), onward[goal]);
    }
  }
}

TEST(Ground, HasTheBoardsMovesAndTheirPlainDistances) {
  for (int seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const grid::Board board = RandomBoard(random);
    const std::vector<grid::Cell> stops = {{random.Below(11), random.Below(9)}};
    Ground ground(Patch::Around(board, {0, 0}, false), stops, false);
    const Graph& graph = ground.graph;
    Neighbours neighbours(board);
    for (Spot from = 0; from < graph.spots(); ++from) {
      for (Spot to = 0; to < graph.spots(); to += 3) {
        ASSERT_EQ(graph.Between(from, to) != kNone,
                  neighbours.Leads(graph.CellOf(from), graph.CellOf(to)));
      }
    }
    ExpectPlainDistances(ground, random);
  }
}

TEST(Ground, KeepsOnlyJunctionsAndPowerPills) {
  // clang-format off
  const Pitch pitch({"T...o",
                     ".#.#.",
                     "....c"}, {});
  // clang-format on
  const Graph& graph = pitch.ground.graph;
  ASSERT_EQ(graph.junctions(), 3);
  EXPECT_EQ(graph.CellOf(0), (grid::Cell{4, 0}));
  EXPECT_EQ(graph.lanes().size(), 8);
}

TEST(Ground, SplitsALongRingThatHasNoJunction) {
  test::Drawing rows = {std::string(90, '.'), "T" + std::string(88, '#') + "c",
                        std::string(90, '.')};
  Pitch pitch(rows, {.turning_back = false});
  EXPECT_EQ(pitch.ground.graph.junctions(), 4);
  Random random(1);
  ExpectPlainDistances(pitch.ground, random);
}

TEST(Ground, IsNoLargerOnALargerMap) {
  for (const bool turning_back : {true, false}) {
    const auto patch = [&](int side) {
      const grid::Board board(test::MapOf(test::Drawing(side, std::string(side, '.'))),
                              grid::Profile::Standard());
      return Patch::Around(board, {side / 2, side / 2}, turning_back);
    };
    const Ground ground(patch(500), {}, turning_back);
    EXPECT_FALSE(ground.graph.patch().whole());
    EXPECT_EQ(ground.graph.spots(), patch(100).cells.size());
    EXPECT_LT(ground.distances.bytes_to_come(), Ground::kMostBytes);
  }
}

}  // namespace
}  // namespace keiro::pursuit
