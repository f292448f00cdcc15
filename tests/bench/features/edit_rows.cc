#include <array>
#include <memory>
#include <string>
#include <utility>

#include "server/route/searcher.h"
#include "tests/bench/benchmark_map.h"
#include "tests/bench/features/designer.h"
#include "tests/bench/features/rows.h"

namespace keiro::bench {
namespace {

// A trip, and a tower of 3x3 half way along its best path.
struct Siege {
  Journey trip;
  grid::Box tower;

  grid::Change Build(const std::string& id = "tower") const {
    return grid::PutObstacle{
        {id, {{tower.least.x, tower.least.y}, {tower.size().x, tower.size().y}}}};
  }
  world::Connection ToConnection() const { return {trip.start, {{trip.goal}}}; }
};

// Half of the sample's trips on a painted map, each with its tower.
struct Battlefield {
  explicit Battlefield(Site& site)
      : arena(site.ArenaOf(Look::kPainted)), finder(arena.level().ToBaseline()) {
    for (const Journey& trip : site.TripsOf(arena.level(), 0.5)) {
      if (finder.FindPath(trip.start, trip.goal) == baselines::kNoPath) continue;
      const std::vector<Voxel> path = CellsOf(finder.waypoints());
      sieges.push_back(
          {trip, Overlap(Square(path[path.size() / 2], 1), arena.level().shape.box())});
    }
  }

  Arena& arena;
  baselines::TerrainFinder finder;
  std::vector<Siege> sieges;
  route::Searcher searcher;
};

void Apply(world::LiveMap& map, const grid::Change& change) {
  Require(map.Edit({&change, 1}).ok(), "an edit failed");
}

double CostPastTower(baselines::TerrainFinder& finder, const Siege& siege) {
  return finder.FindPathPast({&siege.tower, 1}, siege.trip.start, siege.trip.goal);
}

Outcome RaceTrying(Site& site) {
  Battlefield field(site);
  const auto baseline = [&] {
    return Ask(field.sieges,
               [&](const Siege& siege) { return CostPastTower(field.finder, siege); });
  };
  const auto keiro = [&](world::LiveMap& map) {
    return Ask(field.sieges, [&](const Siege& siege) {
      double cost = 0;
      const auto note = [&](const route::Answer& answer, const grid::Board& board) {
        cost = CostOf(answer, board.weights());
        return true;
      };
      map.Try(std::array{siege.Build()}, std::array{siege.ToConnection()}, note).value();
      return cost;
    });
  };
  return site.Hold({baseline, keiro}, field.arena);
}

// Weights play no part in it, so the baseline has the map unpainted.
Outcome RaceGuarding(Site& site) {
  Battlefield field(site);
  baselines::TerrainFinder finder = site.LevelOf(Look::kUnpainted).ToBaseline();
  const auto baseline = [&] {
    return Ask(field.sieges, [&](const Siege& siege) {
      return CostPastTower(finder, siege) != baselines::kNoPath;
    });
  };
  const auto keiro = [&](world::LiveMap& map) {
    Pass pass = Ask(field.sieges, [&](const Siege& siege) {
      const std::array connections = {siege.ToConnection()};
      const bool built = map.Edit(std::array{siege.Build()}, {.keep_connected = connections}).ok();
      if (built) Apply(map, grid::RemoveObstacle{"tower"});
      return built;
    });
    Settle(map);
    return pass;
  };
  return site.Hold({baseline, keiro}, field.arena);
}

// Every tower goes up, and then each trip is asked on the version before.
Outcome RaceRecentVersion(Site& site) {
  Battlefield field(site);
  const auto baseline = [&] {
    return Ask(field.sieges, [&](const Siege& siege) {
      return field.finder.FindPath(siege.trip.start, siege.trip.goal);
    });
  };
  const auto keiro = [&](world::LiveMap& map) {
    const uint64_t before = map.Latest().number;
    for (size_t i = 0; i < field.sieges.size(); ++i)
      Apply(map, field.sieges[i].Build(std::to_string(i)));
    map.Read();
    Pass pass = Ask(field.sieges, [&](const Siege& siege) {
      return CostOn(map.Read({}, before).value(), field.searcher, siege.trip);
    });
    for (size_t i = 0; i < field.sieges.size(); ++i)
      Apply(map, grid::RemoveObstacle{std::to_string(i)});
    Settle(map);
    return pass;
  };
  return site.Hold({baseline, keiro}, field.arena);
}

// Two towers go up and come down, one a tick. The baseline searches every trip after each.
Outcome RaceSessions(Site& site) {
  Battlefield field(site);
  const std::vector<Siege>& sieges = field.sieges;
  const Siege& first = sieges[sieges.size() / 2];
  const Siege& second = sieges.back();
  const std::array<grid::Change, 4> changes = {first.Build("first"), second.Build("second"),
                                               grid::RemoveObstacle{"first"},
                                               grid::RemoveObstacle{"second"}};
  const std::array<std::vector<grid::Box>, 4> standing = {
      {{first.tower}, {first.tower, second.tower}, {second.tower}, {}}};
  const auto baseline = [&] {
    Pass pass;
    for (const std::vector<grid::Box>& towers : standing) {
      pass.microseconds += Microseconds([&] {
        for (const grid::Box& tower : towers) field.finder.grid().Cover(tower);
        for (const auto& [trip, tower] : sieges)
          pass.answers.push_back(field.finder.FindPath(trip.start, trip.goal));
        field.finder.grid().Uncover();
      });
    }
    pass.measure = pass.microseconds /= standing.size();
    return pass;
  };
  const auto keiro = [&](world::LiveMap& map) {
    world::World& world = field.arena.WorldOf(map);
    const std::string id = world.groups().Open(world.Find(map.name()).value(), {}).value();
    const std::shared_ptr<world::Group> group = world.groups().Find(id).value();
    std::vector<double> costs(sieges.size());
    const auto play = [&](const world::Tick& tick) {
      const auto note = [&](const world::SessionState& state) {
        costs[state.id] = CostOf(state.course.answer, state.weights);
      };
      Require(!group->Apply(tick, {}, false, note).value().more, "a tick's report was cut short");
    };
    world::Tick opening;
    for (const auto& [trip, tower] : sieges) {
      opening.opens.push_back(
          {opening.opens.size(), map.shape().CellOf(trip.start), map.shape().CellOf(trip.goal)});
    }
    play(opening);
    Pass pass;
    for (const grid::Change& change : changes) {
      pass.microseconds += Microseconds([&] { play({.changes = {change}}); }) / changes.size();
      pass.answers.insert(pass.answers.end(), costs.begin(), costs.end());
      pass.measure += Microseconds([&] {
                        for (const Siege& siege : sieges)
                          CostOn(map.Read(), field.searcher, siege.trip);
                      }) /
                      changes.size();
    }
    world.groups().Close(id);
    Settle(map);
    return pass;
  };
  return site.Hold({baseline, keiro}, field.arena);
}

// Before each trip, forest gets a weight that it has not had in this pass.
Outcome RaceWeightEdits(Site& site) {
  Battlefield field(site);
  const grid::Weight own = field.arena.level().profile.weights[kForest];
  constexpr grid::Weight kRise = grid::kUnitWeight / 2;
  const auto baseline = [&] {
    grid::Weight weight = own;
    return Ask(field.sieges, [&](const Siege& siege) {
      field.finder.grid().SetWeight(kForest, weight += kRise);
      return field.finder.FindPath(siege.trip.start, siege.trip.goal);
    });
  };
  const auto keiro = [&](world::LiveMap& map) {
    const auto set_weight = [&](grid::Weight weight) {
      auto overrides = std::make_shared<grid::Overrides>();
      overrides->weights[kForest] = weight;
      Apply(map, grid::SetProfile{std::move(overrides)});
    };
    grid::Weight weight = own;
    Pass pass = Ask(field.sieges, [&](const Siege& siege) {
      set_weight(weight += kRise);
      return CostOn(map.Read(), field.searcher, siege.trip);
    });
    set_weight(own);
    Settle(map);
    return pass;
  };
  return site.Hold({baseline, keiro}, field.arena);
}

}  // namespace

std::vector<Feature> EditRows() {
  return {{"Trying a tower on the path", RaceTrying},
          {"A tower that must keep a path, and its removal", RaceGuarding},
          {"A path on a recent version", RaceRecentVersion},
          {"A tick of sessions, with one edit", RaceSessions, "", "microseconds to search again"},
          {"A weight edit, until the next answer", RaceWeightEdits}};
}

}  // namespace keiro::bench
