#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "absl/functional/function_ref.h"
#include "server/grid/shape.h"
#include "server/grid/ways.h"
#include "server/search/box_tree.h"
#include "server/search/graph.h"
#include "server/search/sight.h"
#include "server/search/space.h"

namespace keiro::search {

// The square of a straight-line distance. Where a unit keeps to floors, each floor apart counts for
// more than any distance on one.
int64_t SquaredDistance(const grid::Rules& rules, grid::Voxel gap);

// The length of the shortest way across `gap` on an empty map, or kNoWalk if only a link leads
// there.
inline constexpr Cost kNoWalk = grid::kEndless / 4;
inline Cost WalkingLength(const grid::Rules& rules, grid::Voxel gap) {
  return rules.motion == grid::Motion::kOnFloors && gap.z != 0 ? kNoWalk : rules.FreeLength(gap);
}

// Sight looks at this many cells in about the time that a search takes to reach one node.
inline constexpr int64_t kLooksPerEffort = 16;

// The positions at which a path may end: those whose *remoteness* from some goals is at most a
// threshold. Remoteness is the squared distance to the nearest goal, or fleeing, minus that.
//
// It keeps its memory from one query to the next. Not thread-safe.
class Destination {
 public:
  // With neither distance, the position itself must be in a goal.
  struct Approach {
    std::optional<double> within = std::nullopt;
    std::optional<double> flee = std::nullopt;
    std::optional<Sight> sight = std::nullopt;  // With `within`.
    int64_t most_looked_at = 0;                 // By that sight, in all.
  };

  // `goals` are one or more, each at least partly on the map. `ways` must outlive its use.
  void Reset(const grid::Ways& ways, std::span<const grid::Box> goals, const Approach& approach);
  // Takes every position that is this remote or less, in sight or not.
  void SettleFor(int64_t remoteness);

  // Once sight has looked at all the cells that it may, or has been interrupted, everything in
  // range counts as seen, so that a search ends. What it found must then be thrown away.
  bool is_dazzled() const { return looks_left_ < 0; }

  bool flees() const { return flees_; }
  std::span<const grid::Box> goals() const { return goals_.boxes(); }
  // Holds every such position.
  const grid::Box& hull() const { return hull_; }
  // Whether Bound is that of the hull.
  bool is_one_box() const { return is_one_box_; }
  // The positions that are nearest a goal.
  grid::Box Touching(const grid::Box& goal) const { return {goal.least - reach_, goal.most}; }

  int64_t Remoteness(grid::Voxel position) const;
  bool Contains(grid::Voxel position) const;
  // The index among `goals`, which it was given, of the one that a path to `position` leads to: of
  // those that are met there, or else of all, the nearest, and the first of equals.
  uint32_t Winner(std::span<const grid::Box> goals, grid::Voxel position) const;
  // False only if it contains none of these.
  bool MayOverlap(const grid::Box& positions) const;

  // How many positions ForEachOpen looks at.
  int64_t volume() const;
  enum class Hidden { kLeftOut, kIncluded };
  // Visits the open positions that it contains, some perhaps twice, until `visit` returns false or
  // it is interrupted.
  void ForEachOpen(const Space& space, absl::FunctionRef<bool(Node)> visit,
                   Hidden hidden = Hidden::kLeftOut) const;

  // A consistent lower bound on the cost of getting there from any of these without a link.
  Cost Bound(const grid::Box& positions) const {
    if (!is_one_box_) return BoundOfAny(positions);
    const Cost length = WalkingLength(ways_->rules(), Gap(positions, hull_));
    return length == kNoWalk ? kNoWalk : length * ways_->rules().weights.least();
  }

 private:
  grid::Box BodiesAt(const grid::Box& positions) const {
    return {positions.least, positions.most + reach_};
  }
  grid::Box Surroundings(const grid::Box& goal) const;
  int64_t NearestGoal(const grid::Box& bodies) const;
  bool Sees(const grid::Box& body, const grid::Box& goal) const;
  Cost BoundOfAny(const grid::Box& positions) const;
  void SetThreshold(int64_t threshold);

  const grid::Ways* ways_ = nullptr;
  BoxTree goals_;
  grid::Voxel reach_;  // Of the part of the unit that distances are measured from.
  grid::Box hull_;
  bool is_one_box_ = false;
  bool flees_ = false;
  std::optional<Sight> sight_;
  mutable int64_t looks_left_ = 0;
  mutable std::optional<int64_t> volume_;
  int64_t threshold_ = 0;
  double radius_ = 0;  // The threshold as a distance.
  Cost slack_ = 0;     // The longest way, on an empty map, that spans no more than that.
};

}  // namespace keiro::search
