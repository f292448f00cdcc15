#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "server/maze/chart.h"
#include "server/maze/tactics.h"

namespace keiro::maze {

// What a unit sees of the room that it is in.
struct Sight {
  Voxel place;  // Within kMaxCoordinate of 0.
  Ways doors = 0;
  bool is_exit = false;

  friend bool operator==(const Sight&, const Sight&) = default;
};

// Kabe's measures, in steps. The trips that only repeated a length are not counted.
struct Exploration {
  enum class Status { kExploring, kConverged, kUnreachable, kLimitReached };

  Status status = Status::kExploring;
  int64_t route = 0;       // D
  int64_t first_trip = 0;  // D1
  int trips = 0;           // N
  int64_t total = 0;       // TD
  int64_t entered = 0;
};

// Leads a unit from a start to an exit, trip after trip. It is never shown the maze, only what the
// unit sees, so a whole simulated walk and a game's single steps follow the same rule.
class Explorer {
 public:
  static constexpr const char* kNoun = "explorer";
  static constexpr size_t kBytesPerStep = (1 + kDirections) * Chart::kBytesPerSpot;  // At most.

  // `exit` is for Strategy::kHoming alone.
  Explorer(Strategy strategy, uint64_t seed, std::optional<Voxel> exit = std::nullopt);
  Explorer(const Explorer&) = delete;
  Explorer& operator=(const Explorer&) = delete;

  // The unit's next step, or none if it knows of no way on and has never seen a door move. None at
  // the exit ends the trip, and the next sight begins another; a scout's second trip may lead on
  // past the exit first. The same sight twice in a row gets the same answer.
  std::optional<Direction> Step(const Sight& sight);

  Exploration exploration() const;
  size_t bytes() const { return chart_.size() * Chart::kBytesPerSpot; }

 private:
  // Its chart shows no way on. If doors have been seen to move, it enters every room afresh.
  void LookAgain();
  void EndTrip();

  Chart chart_;
  const std::unique_ptr<Tactics> tactics_;
  std::optional<Sight> sight_;  // The last, and its answer.
  std::optional<Direction> step_;
  Spot here_ = kNowhere;
  Spot exit_ = kNowhere;
  bool in_trip_ = false;
  bool has_changed_ = false;  // The maze.
  bool is_shut_in_ = false;

  Exploration finished_;  // Of the trips up to the first of the latest length,
  int repeats_ = 0;       // which so many more have had.
  int64_t steps_ = 0;     // Of this trip.
};

}  // namespace keiro::maze
