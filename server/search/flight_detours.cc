#include "server/search/flight_detours.h"

#include <utility>

namespace keiro::search {

using grid::Voxel;

void DetourSearch::Forget() {
  for (const Entry& entry : tree_) reached_[entry.node / 64] = 0;
  tree_.clear();
}

void DetourSearch::Begin(const Space& space, Voxel start, Voxel goal) {
  Forget();
  reached_.Reserve(space.open.layout().nodes() / 64);
  space_ = &space;
  goal_ = goal;
  const Voxel gap = Abs(goal - start);
  steps_ = gap.x + gap.y + gap.z;
  ahead_.clear();
  first_ = left_ = end_ = 0;
  Step(0, {start, space.ways.NodeOf(start), 0}, {}, 0);
}

inline void DetourSearch::Step(uint32_t from, const Entry& entry, Voxel step, int offset) {
  const Node node = entry.node + offset;
  const uint64_t bit = uint64_t{1} << node % 64;
  if ((space_->open.words()[node / 64] & ~reached_[node / 64] & bit) == 0) return;
  tree_.push_back({entry.voxel + step, node, from});
  reached_[node / 64] |= bit;
  ahead_.push_back(static_cast<uint32_t>(tree_.size() - 1));
}

DetourSearch::State DetourSearch::Resume(int64_t voxels) {
  const int row = space_->ways.OffsetOf({0, 1, 0});
  const int floor = space_->ways.OffsetOf({0, 0, 1});
  const int top = space_->ways.shape().depth() - 1;
  for (const int64_t most = reached() + voxels; reached() < most;) {
    if (!ahead_.empty()) {
      const uint32_t from = ahead_.back();
      const Entry entry = tree_[from];
      if (entry.voxel == goal_) return State::kArrived;
      ahead_.pop_back();
      const Voxel toward = UnitStep(goal_ - entry.voxel);
      Step(from, entry, {0, 0, toward.z}, toward.z * floor);
      Step(from, entry, {0, toward.y, 0}, toward.y * row);
      Step(from, entry, {toward.x, 0, 0}, toward.x);
    } else if (left_ > first_) {
      // The newest are nearest the goal, as a rule. Every step toward it has been taken already.
      const Entry entry = tree_[--left_];
      if (entry.voxel.z < top) Step(left_, entry, {0, 0, 1}, floor);
      if (entry.voxel.z > 0) Step(left_, entry, {0, 0, -1}, -floor);
      for (const int sign : {1, -1}) {
        Step(left_, entry, {0, sign, 0}, sign * row);
        Step(left_, entry, {sign, 0, 0}, sign);
      }
    } else {
      first_ = std::exchange(end_, static_cast<uint32_t>(tree_.size()));
      left_ = end_;
      if (first_ == end_) return State::kExhausted;
      steps_ += 2;
    }
  }
  return State::kSearching;
}

void DetourSearch::TraceBack(Path& path) const {
  const grid::Shape& shape = space_->ways.shape();
  path.Begin(shape.CellOf(goal_));
  for (uint32_t at = ahead_.back(); at != 0; at = tree_[at].parent) {
    const Entry& before = tree_[tree_[at].parent];
    // The start is its own parent, and so counts as a turn.
    if (tree_[at].node - before.node != before.node - tree_[before.parent].node)
      path.waypoints.push_back(shape.CellOf(before.voxel));
  }
}

}  // namespace keiro::search
