#include "server/search/space.h"

#include <algorithm>

namespace keiro::search {

Space Avoidance::Avoid(const grid::Board& board, std::span<const grid::Box> boxes,
                       std::optional<grid::Voxel> start) {
  const grid::Ways& ways = board.ways();
  if (boxes.empty()) return Space(ways);

  const bool same_board =
      copy_.has_value() && copy_->map == board.map().id() && copy_->rules == board.rules();
  if (same_board && std::ranges::equal(boxes, given_)) {
    SetShut(ways, left_out_, true);
  } else {
    if (same_board) {
      SetShut(ways, shut_, false);
    } else {
      copy_ = {board.map().id(), board.rules(), ways.open(), ways.room()};
    }
    given_.assign(boxes.begin(), boxes.end());
    shut_.clear();
    for (const grid::Box& box : boxes)
      shut_.push_back(Overlap(board.rules().PositionsOver(box), ways.shape().box()));
    SetShut(ways, shut_, true);
  }
  left_out_.clear();
  if (start.has_value()) LeaveOut(ways, *start);
  return {ways, copy_->open, copy_->room};
}

void Avoidance::LeaveOut(const grid::Ways& ways, grid::Voxel start) {
  grid::Box hull = {start};
  for (const grid::Box& box : shut_) {
    if (!box.empty() && box.Contains(start)) hull = Hull(hull, left_out_.emplace_back(box));
  }
  if (left_out_.empty()) return;
  SetShut(ways, left_out_, false);
  for (const grid::Box& box : shut_) {
    const grid::Box shared = Overlap(box, hull);
    if (!shared.empty() && !box.Contains(start)) SetShut(ways, {&shared, 1}, true);
  }
}

void Avoidance::SetShut(const grid::Ways& ways, std::span<const grid::Box> boxes, bool shut) {
  for (const grid::Box& box : boxes) {
    box.ForEachRow([&](grid::Voxel first) {
      copy_->open.Assign(ways.NodeOf(first), box.size().x, shut ? nullptr : &ways.open());
      copy_->room.Assign(ways.NodeOf(first), box.size().x, shut ? nullptr : &ways.room());
    });
  }
}

}  // namespace keiro::search
