#include <memory>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/route/searcher.h"
#include "tests/bench/benchmark_map.h"
#include "tests/bench/features/designer.h"
#include "tests/bench/features/rows.h"

namespace keiro::bench {
namespace {

Outcome RaceOn(Site& site, const Arena& arena, double share = 1, const Arena* plain = nullptr) {
  return site.RaceTrips(arena, site.TripsOf(arena.level(), share), plain);
}

// A cart, for which forest is as bad as swamp, on a map whose default profile is another.
Outcome RaceNamedProfile(Site& site) {
  const Arena arena(site.LevelOf(Look::kPainted));
  grid::Overrides cart = {"cart"};
  const grid::Overrides by_name = cart;
  cart.weights[kForest] = 5 * grid::kUnitWeight;
  const grid::Change change = grid::SetProfile{std::make_shared<grid::Overrides>(cart)};
  for (world::LiveMap* map : {&arena.bare(), &arena.indexed()}) {
    Require(map->Edit({&change, 1}).ok(), "the profile was refused");
    Settle(*map);
    Settle(*map, by_name);
  }
  Level level = arena.level();
  level.profile = cart.AppliedTo(level.profile);
  baselines::TerrainFinder finder = level.ToBaseline();
  const std::vector<Journey> trips = site.TripsOf(level, 0.5);
  route::Searcher searcher;
  const auto baseline = [&] {
    return Ask(trips, [&](const Journey& trip) { return finder.FindPath(trip.start, trip.goal); });
  };
  const auto keiro = [&](world::LiveMap& map) {
    return Ask(trips, [&](const Journey& trip) {
      return CostOn(map.Read(by_name).value(), searcher, trip);
    });
  };
  return site.Hold({baseline, keiro}, arena);
}

std::optional<Outcome> RaceSize(Site& site, Look look, int size) {
  Level level = site.LevelOf(look);
  level.profile.size = size;
  const Arena arena(level);
  route::Searcher searcher;
  const world::Snapshot snapshot = arena.bare().Read();
  std::erase_if(level.trips, [&](const Journey& trip) {
    return searcher
               .CheckReachable(snapshot.view(),
                               {level.shape.CellOf(trip.start), level.shape.CellOf(trip.goal)})
               .status != route::PathStatus::kFound;
  });
  if (level.trips.empty()) return std::nullopt;
  return site.RaceTrips(arena, site.TripsOf(level), &site.ArenaOf(look));
}

std::optional<Outcome> RaceFlying(Site& site, int moves) {
  Level level = site.LevelOf(Look::kUnpainted);
  if (level.profile.walking.has_value()) return std::nullopt;
  level.profile.moves = moves;
  // Most trips are easy and a few are very hard, so a small sample would say little.
  return RaceOn(site, Arena(std::move(level)), 3);
}

std::optional<Outcome> RaceWalking(Site& site) {
  if (!site.LevelOf(Look::kUnpainted).profile.walking.has_value()) return std::nullopt;
  return RaceOn(site, site.ArenaOf(Look::kUnpainted));
}

}  // namespace

std::vector<Feature> WeightRows() {
  using enum Look;
  const std::string target = "10x, 20x";
  return {
      {"Unpainted", [](Site& site) { return RaceOn(site, site.ArenaOf(kUnpainted)); }},
      {"Painted", [](Site& site) { return RaceOn(site, site.ArenaOf(kPainted)); }, target},
      {"Painted, weights to three decimals",
       [](Site& site) { return RaceOn(site, Arena(WithFineWeights(site.LevelOf(kPainted)))); },
       target},
      {"Every cell's weight random",
       [](Site& site) { return RaceOn(site, Arena(WithRandomWeights(site.LevelOf(kUnpainted)))); }},
      {"A named profile", RaceNamedProfile},
      {"Three floors with stairs",
       [](Site& site) { return RaceOn(site, Arena(Stacked(site.LevelOf(kUnpainted))), 1.0 / 3); }},
  };
}

std::vector<Feature> SizeAndLinkRows() {
  const std::string target = "Within 2x";
  std::vector<Feature> rows;
  for (const Look look : {Look::kUnpainted, Look::kPainted}) {
    for (const int size : {2, 3}) {
      rows.push_back({Named(absl::StrCat("Size ", size), look),
                      [=](Site& site) { return RaceSize(site, look, size); }, target});
    }
    for (const bool both_ways : {false, true}) {
      const auto race = [=](Site& site) {
        return RaceOn(site, Arena(WithLinks(site.LevelOf(look), both_ways)), 1,
                      &site.ArenaOf(look));
      };
      rows.push_back(
          {Named(both_ways ? "100 two-way links" : "100 one-way links", look), race, target});
    }
  }
  return rows;
}

std::vector<Feature> VoxelRows() {
  return {{"Flying, 26 moves", [](Site& site) { return RaceFlying(site, 26); }, "5x"},
          {"Flying, 6 moves", [](Site& site) { return RaceFlying(site, 6); }},
          {"Walking", RaceWalking}};
}

}  // namespace keiro::bench
