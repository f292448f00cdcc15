#include "server/search/space.h"

namespace keiro::search {

Space Avoidance::Avoid(const grid::Board& board, std::span<const grid::Box> boxes,
                       std::optional<grid::Voxel> start) {
  const grid::Ways& ways = board.ways();
  if (boxes.empty()) return Space(ways);

  if (copy_.has_value() && copy_->map == board.map().id() && copy_->rules == board.rules()) {
    SetShut(ways, false);
  } else {
    copy_ = {board.map().id(), board.rules(), ways.open(), ways.room()};
  }
  shut_.clear();
  for (const grid::Box& box : boxes) {
    const grid::Box positions = board.rules().PositionsOver(box);
    if (!start.has_value() || !positions.Contains(*start))
      shut_.push_back(Overlap(positions, ways.shape().box()));
  }
  SetShut(ways, true);
  return {ways, copy_->open, copy_->room};
}

void Avoidance::SetShut(const grid::Ways& ways, bool shut) {
  for (const grid::Box& box : shut_) {
    box.ForEachRow([&](grid::Voxel first) {
      copy_->open.Assign(ways.NodeOf(first), box.size().x, shut ? nullptr : &ways.open());
      copy_->room.Assign(ways.NodeOf(first), box.size().x, shut ? nullptr : &ways.room());
    });
  }
}

}  // namespace keiro::search
