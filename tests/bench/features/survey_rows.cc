#include <numeric>
#include <random>
#include <utility>

#include "server/route/searcher.h"
#include "server/route/surveyor.h"
#include "server/search/sight.h"
#include "tests/bench/features/rows.h"

namespace keiro::bench {
namespace {

Outcome RaceMatrix(Site& site, Look look) {
  const Arena& arena = site.ArenaOf(look);
  std::vector<Voxel> starts;
  std::vector<Voxel> goals;
  std::vector<grid::Cell> rows;
  std::vector<grid::Cell> columns;
  for (const Journey& trip : Sample(arena.level().trips, 100)) {
    rows.push_back(arena.level().shape.CellOf(starts.emplace_back(trip.start)));
    columns.push_back(arena.level().shape.CellOf(goals.emplace_back(trip.goal)));
  }
  baselines::TerrainFinder finder = arena.level().ToBaseline();
  route::Surveyor surveyor;
  const auto baseline = [&] {
    Pass pass;
    pass.microseconds = Microseconds([&] { pass.answers = finder.FindCosts(starts, goals); });
    return pass;
  };
  const auto keiro = [&](const world::LiveMap& map) {
    const world::Snapshot snapshot = map.Read();
    route::CostMatrix matrix(rows, columns);
    Pass pass = {Microseconds([&] {
      for (int line = 0; line < matrix.lines(); ++line)
        surveyor.FillLine(snapshot.view(), {}, line, matrix);
    })};
    for (const grid::Cost cost : matrix.costs()) {
      pass.answers.push_back(cost == grid::kEndless
                                 ? baselines::kNoPath
                                 : snapshot.view().board().weights().ToUserCost(cost));
    }
    return pass;
  };
  return site.Hold({baseline, keiro}, arena);
}

// What a unit pays by following a field from `position`.
double CostOfFollowing(const route::FlowField& field, const Level& level, Voxel position) {
  const grid::Box area = field.area.value();
  grid::Cost cost = 0;
  for (size_t steps = 0; steps <= field.steps.size() && area.Contains(position); ++steps) {
    const Voxel within = position - area.least;
    const int move = field.steps[within.y * area.size().x + within.x];
    if (move == route::FlowField::kNoWay) break;
    const Voxel step = {move % 3 - 1, move / 3 % 3 - 1};
    if (step == Voxel()) return static_cast<double>(cost) / (grid::kStraight * grid::kUnitWeight);
    position = position + step;
    cost += grid::StepLength(grid::DirectionOf({step.x, step.y})) *
            level.profile.weights[static_cast<grid::Terrain>(level.cells[level.IndexOf(position)])];
  }
  return baselines::kNoPath;
}

Outcome RaceFlowField(Site& site, Look look) {
  const Arena& arena = site.ArenaOf(look);
  const Level& level = arena.level();
  std::vector<grid::Box> goals;
  for (const Journey& trip : Sample(level.trips, 3)) goals.push_back({trip.goal});
  const std::vector<Journey> crowd = Sample(level.trips, 1000);
  baselines::TerrainFinder finder = level.ToBaseline();
  route::Surveyor surveyor;
  const auto baseline = [&] {
    Pass pass = {Microseconds([&] { finder.FindFlowField(goals); })};
    for (const Journey& unit : crowd) pass.answers.push_back(finder.CostAt(unit.start));
    return pass;
  };
  const auto keiro = [&](const world::LiveMap& map) {
    const world::Snapshot snapshot = map.Read();
    route::FlowField field;
    Pass pass = {Microseconds([&] {
      field = surveyor.FindFlowField(snapshot.view(), goals, {}, /*with_costs=*/false).value();
    })};
    for (const Journey& unit : crowd)
      pass.answers.push_back(CostOfFollowing(field, level, unit.start));
    return pass;
  };
  return site.Hold({baseline, keiro}, arena);
}

Outcome RaceToBlockedGoals(Site& site, Look look) {
  const Arena& arena = site.ArenaOf(look);
  std::vector<Question> questions = QuestionsOf(site.TripsOf(arena.level()), {.partial = true});
  for (Question& question : questions)
    question.trip.goal = WallAfter(arena.level(), question.trip.goal);
  baselines::TerrainFinder finder = arena.level().ToBaseline();
  return site.RacePaths(arena, questions, [&](const Question& question) {
    return finder.FindPartialPath(question.trip.start, question.trip.goal);
  });
}

// A few goals are walled in, each in a yard of 3x3, and every trip goes to one of those.
Outcome RaceToCutOffGoals(Site& site, Look look) {
  Level level = site.LevelOf(look);
  const std::vector<Journey> yards = Sample(level.trips, 3);
  for (const Journey& yard : yards) {
    Square(yard.goal, 2).ForEach([&](Voxel cell) {
      if (StepCount(cell - yard.goal) == 2) level.Paint({cell}, '#');
    });
  }
  std::vector<Question> questions = QuestionsOf(site.TripsOf(level, 0.5), {.partial = true});
  for (size_t i = 0; i < questions.size(); ++i)
    questions[i].trip.goal = yards[i % yards.size()].goal;
  baselines::TerrainFinder finder = level.ToBaseline();
  return site.RacePaths(Arena(std::move(level)), questions, [&](const Question& question) {
    return finder.FloodToward(question.trip.start, question.trip.goal);
  });
}

// Weights play no part in it, so the baseline has the map unpainted.
Outcome RaceReachable(Site& site) {
  const Arena& arena = site.ArenaOf(Look::kPainted);
  const grid::Shape& shape = arena.level().shape;
  const std::vector<Journey> trips = site.TripsOf(arena.level());
  baselines::TerrainFinder finder = site.LevelOf(Look::kUnpainted).ToBaseline();
  route::Searcher searcher;
  const auto baseline = [&] {
    return Ask(trips, [&](const Journey& trip) {
      return finder.FindPath(trip.start, trip.goal) != baselines::kNoPath;
    });
  };
  const auto keiro = [&](const world::LiveMap& map) {
    const world::Snapshot snapshot = map.Read();
    return Ask(trips, [&](const Journey& trip) {
      return searcher
          .CheckReachable(snapshot.view(), {shape.CellOf(trip.start), shape.CellOf(trip.goal)})
          .has_path();
    });
  };
  return site.Hold({baseline, keiro}, arena);
}

Outcome RaceNearest(Site& site) {
  const Arena& arena = site.ArenaOf(Look::kPainted);
  const Level& level = arena.level();
  std::mt19937 random(1);
  std::vector<Voxel> walls;
  while (walls.size() < 1000) {
    const Voxel cell = AnyCellOf(level.shape.box(), random);
    if (!level.IsOpen(cell)) walls.push_back(cell);
  }
  baselines::TerrainFinder finder = level.ToBaseline();
  route::Surveyor surveyor;
  const auto number = [&](Voxel cell) { return static_cast<double>(level.IndexOf(cell)); };
  const auto baseline = [&] {
    return Ask(walls, [&](Voxel wall) { return number(finder.FindNearest(wall).front().least); });
  };
  const auto keiro = [&](const world::LiveMap& map) {
    const world::Snapshot snapshot = map.Read();
    return Ask(walls, [&](Voxel wall) {
      return number(level.shape.VoxelOf(surveyor.FindNearest(snapshot.view(), wall, {}).value()));
    });
  };
  return site.Hold({baseline, keiro}, arena);
}

// The answer is the sum of the costs in range.
Outcome RaceRange(Site& site) {
  constexpr double kMaxCost = 20;
  const Arena& arena = site.ArenaOf(Look::kPainted);
  const std::vector<Journey> trips = Sample(arena.level().trips, 200);
  baselines::TerrainFinder finder = arena.level().ToBaseline();
  route::Surveyor surveyor;
  const auto baseline = [&] {
    return Ask(trips, [&](const Journey& trip) {
      double sum = 0;
      for (const auto& reached : finder.FindRange(trip.start, kMaxCost)) sum += reached.cost;
      return sum;
    });
  };
  const auto keiro = [&](const world::LiveMap& map) {
    const world::Snapshot snapshot = map.Read();
    const route::Terms terms = {.max_cost = kMaxCost};
    return Ask(trips, [&](const Journey& trip) {
      const grid::Cell start = arena.level().shape.CellOf(trip.start);
      const auto range = surveyor.FindRange(snapshot.view(), start, terms, 200'000).value();
      return snapshot.view().board().weights().ToUserCost(
          std::reduce(range.costs.begin(), range.costs.end()));
    });
  };
  return site.Hold({baseline, keiro}, arena);
}

// The map's own profile has a board to read, and any other reads the map.
Outcome RaceSight(Site& site, bool own_profile) {
  const Arena& arena = site.ArenaOf(Look::kPainted);
  const Level& level = arena.level();
  std::mt19937 random(1);
  std::vector<Journey> lines;
  while (lines.size() < 20'000) {
    const Voxel from = AnyCellOf(level.shape.box(), random);
    const Voxel to = AnyCellOf(Square(from, 30), random);
    if (level.IsOpen(from) && level.IsOpen(to)) lines.push_back({from, to});
  }
  baselines::TerrainFinder finder = level.ToBaseline();
  const auto baseline = [&] {
    return Ask(lines, [&](const Journey& line) {
      return finder.grid().HeaviestOnLine(line.start, line.goal) != 0;
    });
  };
  const auto keiro = [&](const world::LiveMap& map) {
    const world::Snapshot snapshot = map.Read();
    const grid::Board& board = snapshot.view().board();
    const search::Sight sight(board.map(), level.profile.Enterable(), /*between_floors=*/false);
    return Ask(lines, [&](const Journey& line) {
      return own_profile ? search::IsInSight(board, line.start, line.goal)
                         : sight.IsClear(line.start, line.goal);
    });
  };
  return site.Hold({baseline, keiro}, arena);
}

}  // namespace

std::vector<Feature> SurveyRows() {
  std::vector<Feature> rows;
  const auto add = [&](const char* name, Outcome (*race)(Site&, Look), const char* target) {
    for (const Look look : {Look::kUnpainted, Look::kPainted})
      rows.push_back({Named(name, look), [=](Site& site) { return race(site, look); }, target});
  };
  add("A 100x100 matrix", RaceMatrix, "10x");
  add("A flow field to 3 goals", RaceFlowField, "2x");
  add("Partial, to a blocked goal", RaceToBlockedGoals, "10x");
  add("Partial, to a cut-off goal", RaceToCutOffGoals, "10x");
  rows.push_back({"Reachable or not", RaceReachable});
  rows.push_back({"The nearest open cell", RaceNearest});
  rows.push_back({"The range of a cost of 20", RaceRange});
  for (const bool own : {true, false}) {
    rows.push_back({own ? "Sight, up to 30 cells each way" : "Sight past other terrains",
                    [=](Site& site) { return RaceSight(site, own); }});
  }
  return rows;
}

}  // namespace keiro::bench
