#include "server/maze/draft.h"

#include <array>
#include <bit>
#include <utility>

#include "server/grid/status_macros.h"

namespace keiro::maze {

grid::Bitboard OpenCells(const Rooms& rooms) {
  grid::Bitboard open({rooms.cells().x, rooms.cells().y});
  const grid::Layout layout = open.layout();
  rooms.Draw([&](Voxel cell, bool is_open) { open.Set(layout.NodeOf({cell.x, cell.y}), is_open); });
  return open;
}

absl::StatusOr<Features> FeaturesOf(const grid::Bitboard& open, bool in_full, Gauge& gauge) {
  if (!in_full) return CountCells(open);
  const grid::Extent extent = open.layout().extent();
  KEIRO_ASSIGN_OR_RETURN(measurement,
                         gauge.Measure(open, {1, 1}, {extent.width - 2, extent.height - 2}));
  return measurement.features;
}

Draft::Draft(Rooms rooms)
    : rooms_(std::move(rooms)),
      open_(OpenCells(rooms_)),
      root_(rooms_.At({})),
      up_(rooms_.numbers(), kUp),
      seen_(rooms_.numbers()),
      on_solution_(rooms_.numbers()) {
  for (std::vector<Room> stack = {root_}; !stack.empty();) {
    const Room room = stack.back();
    stack.pop_back();
    ForEachWay(rooms_.doors(room) & ~Way(up_[room]), [&](Direction direction) {
      stack.push_back(rooms_.Beyond(room, direction));
      up_[stack.back()] = Opposite(direction);
    });
  }
  MarkSolution(true);
}

void Draft::TrySwap(bool on_solution, Random& random) {
  constexpr int kMostWalls = 20;
  constexpr int kMostPicks = 20;
  const auto is_as_asked = [&](Room room) { return (on_solution_[room] != 0) == on_solution; };
  size_t near_side = 0;
  choices_.clear();
  for (int walls = 1; choices_.empty(); ++walls) {
    near_side = FindAnyLoop(random);
    for (size_t index = 0; index < loop_.size(); ++index) {
      if (is_as_asked(loop_[index]) || walls == kMostWalls) choices_.push_back(index);
    }
  }

  // Half the time it looks for a door of a junction. Closing any other leaves two dead ends, and
  // such swaps alone would soon use up a maze's long corridors.
  const Room beyond = rooms_.Beyond(opened_.room, opened_.direction);
  const auto is_junction = [&](Room room) {
    return std::popcount(rooms_.doors(room)) >= (room == opened_.room || room == beyond ? 2 : 3);
  };
  size_t index = 0;
  for (int picks = random.Below(2) == 0 ? 1 : kMostPicks; picks > 0; --picks) {
    index = choices_[random.Below(choices_.size())];
    if (is_junction(loop_[index]) || is_junction(Parent(loop_[index]))) break;
  }
  closed_ = loop_[index];
  if (index >= near_side) opened_ = {beyond, Opposite(opened_.direction)};
  Show(true);
}

size_t Draft::FindAnyLoop(Random& random) {
  do {
    opened_.room = rooms_.AnyRoom(random);
    opened_.direction = rooms_.AnyStep(opened_.room, random);
  } while ((rooms_.doors(opened_.room) & Way(opened_.direction)) != 0);
  const Room beyond = rooms_.Beyond(opened_.room, opened_.direction);

  // Both ends climb by turns, until one comes where the other has been.
  ++stamp_;
  std::array<Room, 2> ends = {opened_.room, beyond};
  seen_[ends[0]] = seen_[ends[1]] = stamp_;
  int turn = 0;
  for (;; turn ^= 1) {
    if (ends[turn] == root_) continue;
    ends[turn] = Parent(ends[turn]);
    if (std::exchange(seen_[ends[turn]], stamp_) == stamp_) break;
  }
  loop_.clear();
  for (Room room = opened_.room; room != ends[turn]; room = Parent(room)) loop_.push_back(room);
  const size_t on_this_side = loop_.size();
  for (Room room = beyond; room != ends[turn]; room = Parent(room)) loop_.push_back(room);
  return on_this_side;
}

void Draft::Keep() {
  MarkSolution(false);
  rooms_.Close(closed_, up_[closed_]);
  rooms_.Open(opened_.room, opened_.direction);
  // The rooms between the two doors now reach the root the other way round.
  for (Door door = opened_;;) {
    const Direction old = std::exchange(up_[door.room], door.direction);
    if (door.room == closed_) break;
    door = {rooms_.Beyond(door.room, old), Opposite(old)};
  }
  MarkSolution(true);
}

void Draft::MarkSolution(bool on) {
  for (Room room = rooms_.At(rooms_.corners().goal); room != root_; room = Parent(room))
    on_solution_[room] = static_cast<uint8_t>(on);
}

void Draft::Show(bool swapped) {
  const auto set = [&](Door door, bool is_open) {
    const Voxel cell = rooms_.CellAt(rooms_.PlaceOf(door.room)) + kOffsets[door.direction];
    open_.Set(open_.layout().NodeOf({cell.x, cell.y}), is_open);
  };
  set(opened_, swapped);
  set({closed_, up_[closed_]}, !swapped);
}

}  // namespace keiro::maze
