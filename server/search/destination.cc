#include "server/search/destination.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "server/search/interrupt.h"

namespace keiro::search {
namespace {

using grid::Box;
using grid::Voxel;

constexpr int64_t kOneFloor = int64_t{1} << 36;
constexpr double kRounding = 1e-9;  // So that a distance of root 3, as a double, spans 1,1,1.

// The most that a way across an empty map costs for each cell that it spans in a straight line.
double LongestPerCell(const grid::Rules& rules) {
  const auto [longest, middle, shortest] = rules.LengthsBySide();
  return std::hypot(longest, middle, shortest) + 1;
}

}  // namespace

int64_t SquaredDistance(const grid::Rules& rules, Voxel gap) {
  const int64_t floors = std::abs(gap.z);
  return int64_t{gap.x} * gap.x + int64_t{gap.y} * gap.y +
         floors * (rules.motion == grid::Motion::kOnFloors ? kOneFloor : floors);
}

void Destination::Reset(const grid::Ways& ways, std::span<const Box> goals,
                        const Approach& approach) {
  ways_ = &ways;
  goals_.Reset(goals, ways.shape().box());
  flees_ = approach.flee.has_value();
  reach_ = flees_ || approach.within.has_value() ? ways.rules().reach : Voxel();
  sight_ = approach.sight;
  looks_left_ = approach.most_looked_at;
  const double distance = approach.flee.value_or(approach.within.value_or(0));
  const double squared = distance * distance * (flees_ ? kRounding - 1 : kRounding + 1);
  SetThreshold(static_cast<int64_t>(std::floor(squared)));
}

void Destination::SettleFor(int64_t remoteness) {
  sight_.reset();
  SetThreshold(remoteness);
}

void Destination::SetThreshold(int64_t threshold) {
  threshold_ = threshold;
  volume_.reset();
  radius_ = std::sqrt(std::abs(static_cast<double>(threshold)));
  slack_ = threshold == 0 ? 0 : static_cast<Cost>(radius_ * LongestPerCell(ways_->rules())) + 1;
  hull_ = Surroundings(goals_.hull());
  is_one_box_ = !flees_ && threshold == 0 && goals().size() == 1;
}

int64_t Destination::NearestGoal(const Box& bodies) const {
  return goals_.Least(
      [&](const Box& goal) { return SquaredDistance(ways_->rules(), Gap(bodies, goal)); });
}

int64_t Destination::Remoteness(Voxel position) const {
  return NearestGoal(BodiesAt({position})) * (flees_ ? -1 : 1);
}

bool Destination::Contains(Voxel position) const {
  if (flees_) return Remoteness(position) <= threshold_;
  const Box body = BodiesAt({position});
  int64_t limit = threshold_;
  goals_.ForEachWithin(
      limit, [&](const Box& goal) { return SquaredDistance(ways_->rules(), Gap(body, goal)); },
      [&](const Box& goal, int64_t /*distance*/) {
        if (!sight_.has_value() || Sees(body, goal)) limit = -1;
      });
  return limit < 0;
}

uint32_t Destination::Winner(std::span<const Box> goals, Voxel position) const {
  const Box body = BodiesAt({position});
  uint32_t winner = 0;
  std::pair<bool, int64_t> best = {true, INT64_MAX};
  for (uint32_t index = 0; index < goals.size(); ++index) {
    const Box goal = Overlap(goals[index], ways_->shape().box());
    const int64_t distance = SquaredDistance(ways_->rules(), Gap(body, goal));
    if (std::pair(false, distance) >= best) continue;
    const bool unmet = distance > threshold_ || (sight_.has_value() && !Sees(body, goal));
    if (std::pair(unmet, distance) >= best) continue;
    best = {unmet, distance};
    winner = index;
  }
  return winner;
}

bool Destination::Sees(const Box& body, const Box& goal) const {
  bool sees = false;
  int64_t looked_at = 0;
  Box{body.NearestTo(goal.least), body.NearestTo(goal.most)}.ForEach([&](Voxel eye) {
    sees = sees || sight_->IsClear(eye, goal.NearestTo(eye), goal, looked_at);
  });
  looks_left_ = Interrupt::Poll(looked_at / kLooksPerEffort) ? -1 : looks_left_ - looked_at;
  return sees || is_dazzled();
}

bool Destination::MayOverlap(const Box& positions) const {
  if (flees_) return Bound(positions) == 0;
  const Box bodies = BodiesAt(positions);
  int64_t limit = threshold_;
  goals_.ForEachWithin(
      limit, [&](const Box& goal) { return SquaredDistance(ways_->rules(), Gap(bodies, goal)); },
      [&](const Box& /*goal*/, int64_t /*distance*/) { limit = -1; });
  return limit < 0;
}

Box Destination::Surroundings(const Box& goal) const {
  const Box map = ways_->shape().box();
  if (flees_ || threshold_ >= kOneFloor) return map;
  const int cells = static_cast<int>(radius_);
  const Voxel margin = {cells, cells, ways_->rules().motion == grid::Motion::kOnFloors ? 0 : cells};
  return Overlap({Touching(goal).least - margin, goal.most + margin}, map);
}

int64_t Destination::volume() const {
  if (volume_.has_value()) return *volume_;
  int64_t cells = 0;
  for (const Box& goal : goals()) cells += Surroundings(goal).cells();
  return volume_.emplace(std::min(cells, hull().cells()));
}

void Destination::ForEachOpen(const Space& space, absl::FunctionRef<bool(Node)> visit,
                              Hidden hidden) const {
  bool more = true;
  const auto scan = [&](const Box& box, bool is_goal) {
    box.ForEachRow([&](Voxel first) {
      const Node begin = ways_->NodeOf(first);
      const Node end = begin + box.size().x;
      for (Node node = begin; more && (node = space.open.Next(node, end)) < end; ++node) {
        const Voxel position = first + Voxel{static_cast<int>(node - begin)};
        if (is_goal ||
            (hidden == Hidden::kIncluded ? Remoteness(position) <= threshold_ : Contains(position)))
          more = visit(node) && !is_dazzled();
        if (Interrupt::Poll(1)) more = false;
      }
    });
  };
  if (volume() == hull().cells()) return scan(hull(), false);
  for (const Box& goal : goals()) {
    if (more) scan(Surroundings(goal), threshold_ == 0 && !flees_ && !sight_.has_value());
  }
}

Cost Destination::BoundOfAny(const Box& positions) const {
  const grid::Rules& rules = ways_->rules();
  if (flees_) {
    // No way is shorter than straight, even from the corner that is furthest from a goal.
    const Box first = BodiesAt({positions.least});
    const Box last = BodiesAt({positions.most});
    const int64_t furthest = goals_.Least([&](const Box& goal) {
      return SquaredDistance(rules, Max(Gap(first, goal), Gap(last, goal)));
    });
    if (furthest >= -threshold_ || -threshold_ >= kOneFloor) return 0;
    const double left = radius_ - std::sqrt(static_cast<double>(furthest));
    return static_cast<Cost>(left * (grid::kStraight - 1)) * rules.weights.least();
  }
  if (threshold_ >= kOneFloor) return 0;
  const Box bodies = BodiesAt(positions);
  const Cost length =
      goals_.Least([&](const Box& goal) { return WalkingLength(rules, Gap(bodies, goal)); });
  return length == kNoWalk ? kNoWalk : std::max<Cost>(length - slack_, 0) * rules.weights.least();
}

}  // namespace keiro::search
