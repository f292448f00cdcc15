#include "server/maze/explorer.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

#include "absl/strings/str_join.h"
#include "drawn.h"
#include "server/grid/board.h"
#include "server/maze/expedition.h"
#include "tests/server/support/trial.h"

namespace keiro::maze {
namespace {

using Status = Exploration::Status;

constexpr std::string_view kLetters = "EWSNUD";
constexpr std::array kStrategies = {Strategy::kFreedom,   Strategy::kPlain,   Strategy::kForgetful,
                                    Strategy::kDownFirst, Strategy::kUpFirst, Strategy::kScout,
                                    Strategy::kHoming};

Labyrinth LabyrinthOf(const Drawing& rows, std::optional<Voxel> start = std::nullopt,
                      std::optional<Voxel> goal = std::nullopt, int depth = 1) {
  grid::Profile profile = grid::Profile::Standard();
  if (depth > 1) profile.moves = 6;
  const grid::Extent floor = {static_cast<int>(rows[0].size()),
                              static_cast<int>(rows.size()) / depth};
  const grid::Board board(grid::Map::Create(floor, absl::StrJoin(rows, ""), profile, depth).value(),
                          profile);
  return Labyrinth::Of(board.ways(), EndsOn(board.ways(), start, goal).value()).value();
}

struct Walk {
  std::vector<std::string> trips;  // In kLetters.
  Exploration exploration;
};

// Checks that every step is through a door.
Walk WalkOf(const Labyrinth& maze, Strategy strategy, uint64_t seed = 0,
            int64_t most_steps = 10'000'000) {
  Walk walk;
  Room room = 0;
  bool legal = true;
  const auto follow = [&](const Leg& leg) {
    if (leg.trip > std::ssize(walk.trips)) {
      EXPECT_TRUE(walk.trips.empty() || room == maze.rooms.At(maze.ends.goal));
      walk.trips.emplace_back();
      room = maze.rooms.At(maze.ends.start);
    }
    for (const Direction step : leg.steps) {
      legal &= (maze.rooms.doors(room) & Way(step)) != 0;
      room = maze.rooms.Beyond(room, step);
      walk.trips.back() += kLetters[step];
    }
    walk.exploration = leg.exploration;
    return legal;
  };
  EXPECT_EQ(Explore(maze, strategy, seed, most_steps, follow), absl::OkStatus());
  return walk;
}

std::vector<Room> RoomsOn(const Rooms& rooms, Voxel start, const std::string& trip) {
  std::vector<Room> passed = {rooms.At(start)};
  for (const char step : trip)
    passed.push_back(rooms.Beyond(passed.back(), static_cast<Direction>(kLetters.find(step))));
  return passed;
}

// By relaxing every door until none gains.
std::optional<int64_t> PlainShortest(const Labyrinth& maze) {
  const Rooms& rooms = maze.rooms;
  std::vector<int64_t> steps(rooms.numbers(), INT32_MAX);
  steps[rooms.At(maze.ends.start)] = 0;
  for (std::vector<int64_t> before; before != steps;) {
    before = steps;
    rooms.ForEach([&](Room room) {
      ForEachWay(rooms.doors(room), [&](Direction door) {
        steps[room] = std::min(steps[room], steps[rooms.Beyond(room, door)] + 1);
      });
    });
  }
  const int64_t found = steps[rooms.At(maze.ends.goal)];
  return found < INT32_MAX ? std::optional(found) : std::nullopt;
}

// With or without loops and floors, and with a few doors shut, so that some have no way out.
Labyrinth AnyLabyrinth(Random& random) {
  const auto side = [&](int most) { return int64_t{5} + 2 * random.Below(most); };
  const bool floors = random.Below(2) == 0;
  const Recipe recipe = {static_cast<Generator>(random.Below(7)), side(floors ? 5 : 10),
                         side(floors ? 5 : 10), floors ? side(3) : 1, random.Bits()};
  Labyrinth maze = {Generate(recipe).value(), {}};
  Rooms& rooms = maze.rooms;
  for (int64_t edits = random.Below(rooms.count() / 2); edits > 0; --edits) {
    const Room room = rooms.AnyRoom(random);
    random.Below(4) == 0 ? rooms.Close(room, rooms.AnyStep(room, random))
                         : rooms.Open(room, rooms.AnyStep(room, random));
  }
  maze.ends = {rooms.PlaceOf(rooms.AnyRoom(random)), rooms.PlaceOf(rooms.AnyRoom(random))};
  return maze;
}

TEST(Explore, ReportsWhatItWalkedAndOursEndOnAShortestRoute) {
  Random random(1);
  int unreachable = 0;
  for (int round = 0; round < 150 * test::SeedFactor(); ++round) {
    const Labyrinth maze = AnyLabyrinth(random);
    const std::optional<int64_t> shortest = PlainShortest(maze);
    ASSERT_EQ(maze.FindShortest().value(), shortest);
    unreachable += shortest.has_value() ? 0 : 1;
    for (const Strategy strategy : kStrategies) {
      SCOPED_TRACE(testing::Message()
                   << "round " << round << ", strategy " << static_cast<int>(strategy));
      const auto [trips, exploration] = WalkOf(maze, strategy, round);
      ASSERT_EQ(exploration.status,
                shortest.has_value() ? Status::kConverged : Status::kUnreachable);
      if (shortest.value_or(0) == 0) continue;
      std::vector<int64_t> lengths(trips.size());
      std::ranges::transform(trips, lengths.begin(), &std::string::size);
      const auto repeats = lengths.begin() + exploration.trips;
      EXPECT_THAT(lengths.end() - repeats, testing::AnyOf(2, 4));
      EXPECT_EQ(std::count(repeats - 1, lengths.end(), exploration.route),
                lengths.end() - repeats + 1);
      EXPECT_EQ(exploration.first_trip, lengths.front());
      EXPECT_EQ(exploration.total, std::reduce(lengths.begin(), repeats));
      if (strategy < Strategy::kScout) continue;
      EXPECT_EQ(exploration.route, shortest);
      EXPECT_LE(exploration.trips, 3);
    }
  }
  EXPECT_GT(unreachable, 0);
}

TEST(Explore, WalksTheSameWhateverLiesInRoomsThatItDoesNotEnter) {
  const Rooms rooms = Generate({Generator::kDecoy, 25, 25, 25}).value();
  for (const Strategy strategy : kStrategies) {
    Labyrinth maze = {rooms, {{6, 6, 6}, {8, 7, 5}}};
    Rooms entered(rooms.size());
    const Walk walk = WalkOf(maze, strategy, 3, 1500);
    for (const std::string& trip : walk.trips) {
      for (const Room room : RoomsOn(rooms, maze.ends.start, trip)) entered.Mark(room);
    }
    rooms.ForEach([&](Room room) {
      if (entered.IsMarked(room)) return;
      ForEachWay(entered.UnmarkedNeighbours(room),
                 [&](Direction door) { maze.rooms.Open(room, door); });
    });
    ASSERT_NE(maze.rooms.Terrain(), rooms.Terrain());
    EXPECT_EQ(WalkOf(maze, strategy, 3, 1500).trips, walk.trips);
  }
}

TEST(Explore, KeepsItsLeftHandOnTheWallAndThenTakesTheKnownRoute) {
  // clang-format off
  const Labyrinth maze = LabyrinthOf({"#.#",
                                      "...",
                                      "#.#"}, Voxel{0, 1}, Voxel{1, 2});
  // clang-format on
  const Walk walk = WalkOf(maze, Strategy::kDownFirst);
  EXPECT_THAT(walk.trips, testing::ElementsAre("ENSEWS", "ES", "ES", "ES"));
  EXPECT_EQ(walk.exploration.trips, 2);
  EXPECT_EQ(walk.exploration.total, 8);
}

TEST(Explore, GoesDownOrUpFirst) {
  const Drawing shaft = {"..", "..", ".."};  // Three floors of one row.
  const Labyrinth maze = LabyrinthOf(shaft, Voxel{0, 0, 1}, Voxel{1, 0, 1}, 3);
  EXPECT_EQ(WalkOf(maze, Strategy::kDownFirst).trips.front(), "DEU");
  EXPECT_EQ(WalkOf(maze, Strategy::kUpFirst).trips.front(), "UED");
}

TEST(Explore, OnlyWithFreedomNeverEntersADeadEndAgain) {
  const Rooms rooms = Generate({.width = 31}).value();
  const auto returns_to_dead_ends = [&](Strategy strategy) {
    int returns = 0;
    for (int seed = 0; seed < 10; ++seed) {
      Rooms visited(rooms.size());
      const Walk walk = WalkOf({rooms, rooms.corners()}, strategy, seed);
      for (const Room room : RoomsOn(rooms, rooms.corners().start, walk.trips.front())) {
        returns += visited.IsMarked(room) && std::has_single_bit(rooms.doors(room)) ? 1 : 0;
        visited.Mark(room);
      }
    }
    return returns;
  };
  EXPECT_EQ(returns_to_dead_ends(Strategy::kFreedom), 0);
  EXPECT_GT(returns_to_dead_ends(Strategy::kPlain), 0);
}

TEST(Explore, StopsAtItsLimit) {
  const Rooms rooms = Generate({.width = 31}).value();
  const Walk walk = WalkOf({rooms, rooms.corners()}, Strategy::kPlain, 0, 20);
  EXPECT_EQ(walk.exploration.status, Status::kLimitReached);
  EXPECT_EQ(walk.exploration.total, 20);
  EXPECT_EQ(walk.trips.front().size(), 20);
}

TEST(Labyrinth, CountsInRoomsOnlyWhereTheMapIsLaidOutInThem) {
  for (const int depth : {1, 5}) {
    const Rooms rooms = Generate({.width = 9, .height = 7, .depth = depth, .loops = 3}).value();
    Drawing rows = DrawingOf(rooms);
    const auto read = [&](std::optional<Voxel> start = std::nullopt) {
      return LabyrinthOf(rows, start, std::nullopt, rooms.cells().z);
    };
    EXPECT_EQ(read().rooms.Terrain(), rooms.Terrain());
    EXPECT_EQ(read().ends.start, rooms.corners().start);
    EXPECT_EQ(read().ends.goal, rooms.corners().goal);
    const int64_t in_rooms = read().FindShortest().value().value();
    rows[0][0] = '.';
    EXPECT_EQ(read().stride, 1);
    EXPECT_EQ(read().FindShortest().value(), 2 * in_rooms);
  }
}

TEST(Labyrinth, RefusesAMapWithNoOpenCell) {
  const grid::Profile profile = grid::Profile::Standard();
  const grid::Board board(grid::Map::Create({3, 1}, "###", profile).value(), profile);
  EXPECT_EQ(EndsOn(board.ways(), std::nullopt, std::nullopt).status().message(),
            "the map has no open cell");
}

// The game's side: doors open and shut, the unit is pushed about and the exit moves. Then all holds
// still, with a way out that the explorer may last have seen shut.
TEST(Explorer, FindsTheExitOfAMazeThatHasChangedUnderIt) {
  constexpr int kRestless = 500;
  Random random(2);
  for (int round = 0; round < 140 * test::SeedFactor(); ++round) {
    const Rooms tree = Generate({.width = 11, .seed = random.Bits()}).value();
    Rooms rooms = tree;
    auto [start, exit] = rooms.corners();
    Explorer explorer(kStrategies[round % kStrategies.size()], round, exit);
    Voxel place = start;
    int arrivals = 0;
    for (int step = 0; step < 4000; ++step) {
      if (step == kRestless) rooms = tree;
      const Sight sight = {place, rooms.doors(rooms.At(place)), place == exit};
      const std::optional<Direction> move = explorer.Step(sight);
      ASSERT_EQ(explorer.Step(sight), move);
      ASSERT_TRUE(move.has_value() ? (sight.doors & Way(*move)) != 0
                                   : sight.is_exit || step < kRestless)
          << round;
      arrivals += !move.has_value() && step > kRestless ? 1 : 0;
      place = move.has_value() ? place + kOffsets[*move] : start;
      if (step >= kRestless || random.Below(4) != 0) continue;
      const Room room = rooms.AnyRoom(random);
      const Direction door = rooms.AnyStep(room, random);
      random.Below(2) == 0 ? rooms.Close(room, door) : rooms.Open(room, door);
      if (random.Below(8) == 0) place = rooms.PlaceOf(rooms.AnyRoom(random));
      if (random.Below(16) == 0 && rooms.PlaceOf(room) != start) exit = rooms.PlaceOf(room);
    }
    EXPECT_GT(arrivals, 10) << round;
  }
}

TEST(Explorer, CountsNoTripWhileItsUnitStandsAtTheExit) {
  Explorer explorer(Strategy::kScout, 0);
  EXPECT_EQ(explorer.Step({{0, 0}, Way(kEast)}), kEast);
  for (const Ways doors : {Way(kWest), Way(kWest) | Way(kSouth), Way(kWest), Way(kSouth)})
    EXPECT_EQ(explorer.Step({{1, 0}, doors, /*is_exit=*/true}), std::nullopt);
  EXPECT_EQ(explorer.exploration().status, Status::kExploring);
  EXPECT_EQ(explorer.exploration().route, 1);
}

}  // namespace
}  // namespace keiro::maze
