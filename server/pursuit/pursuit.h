#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "server/pursuit/game.h"
#include "server/pursuit/neighbours.h"
#include "server/pursuit/sighting.h"
#include "server/pursuit/team.h"
#include "server/route/scratch_pool.h"
#include "server/route/searcher.h"
#include "server/route/view.h"

namespace keiro::pursuit {

// A team that serves a game which runs elsewhere, on a map that may be large and may change.
//
// It plans on a patch round the target, and takes a new one when the target nears its edge or an
// edit changes it. A chaser outside the patch takes a shortest path to the target. Not thread-safe.
class Pursuit {
 public:
  using Searchers = route::ScratchPool<route::Searcher>;

  struct Options {
    Rules rules = {};
    std::optional<grid::Voxel> home = std::nullopt;
    Tactics tactics = {};
    bool repeatable = true;  // Whether the paths from outside the patch must be, too.
  };

  struct Orders {
    std::vector<grid::Cell> moves;
    std::optional<std::pair<grid::Cell, grid::Cell>> prediction;  // A junction and the next cell.
    int rollouts = 0;
  };

  // The home and the pills must be on a map of this shape.
  Pursuit(const grid::Shape& shape, const Options& options, const PillCells& pills);

  // About the memory that a new one takes. Its ticks ask for the rest.
  static size_t BytesFor(int chasers, const PillCells& pills);

  // `view` may be of any version of the map. If it fails, nothing has changed.
  absl::StatusOr<Orders> Tick(const route::View& view, Searchers& searchers,
                              const Sighting& sighting, Budget budget);

 private:
  // Where someone was last seen, and the cell that he had stepped there from.
  struct Track {
    void Follow(grid::Cell now, Neighbours& neighbours);

    std::optional<grid::Cell> cell;
    std::optional<grid::Cell> came_from;
  };

  void Stock(const PillCells& pills);
  bool Suits(const grid::Board& board, grid::Cell target);
  void TakeGround(const grid::Board& board, grid::Cell target);
  void LayPills();
  void EatAt(grid::Cell target);
  void Place(const Sighting& sighting, Neighbours& neighbours);
  Mover MoverOn(const Track& track) const;
  // And has a way to the target within it.
  bool IsInPatch(const Track& track) const;
  grid::Cell Approach(const route::View& view, route::Searcher& searcher, const Track& chaser,
                      Neighbours& neighbours) const;

  const grid::Shape shape_;
  // With the times in the pursuit's own ticks, in which the fastest makes a step.
  Options options_;
  double pace_ = 0;  // Those in one of the game's.
  Team team_;

  absl::flat_hash_set<std::pair<int, int>> pills_;
  std::vector<grid::Cell> power_pills_;
  Track target_;
  std::array<Track, kMostChasers> chasers_;

  uint64_t map_ = 0;                // The id of the last version that the ground was seen to suit.
  std::unique_ptr<Ground> ground_;  // Null, as is the game, until the first tick.
  std::optional<Game> game_;
  State state_;
};

}  // namespace keiro::pursuit
