#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "server/grid/bitboard.h"
#include "server/grid/random.h"
#include "server/maze/gauge.h"
#include "server/maze/rooms.h"

namespace keiro::maze {

// The open cells of a maze of one floor.
grid::Bitboard OpenCells(const Rooms& rooms);

// The features of a perfect maze between its corners. Unless `in_full`, only the counts of cells.
absl::StatusOr<Features> FeaturesOf(const grid::Bitboard& open, bool in_full, Gauge& gauge);

// A perfect maze of one floor that is being changed.
//
// Opening a wall makes one loop, and closing any other door of that loop makes the maze perfect
// again. Such swaps lead from every perfect maze to every other.
class Draft {
 public:
  explicit Draft(Rooms rooms);

  const Rooms& rooms() const { return rooms_; }  // As of the last Keep.
  const grid::Bitboard& open() const { return open_; }

  // Makes a random swap in `open`, to be followed by Keep or Undo. There must be a wall to open.
  // If it soon finds one, it is a swap that changes the solution, or that does not, as asked.
  void TrySwap(bool on_solution, Random& random);
  void Keep();
  void Undo() { Show(false); }

 private:
  struct Door {
    Room room;
    Direction direction;
  };

  Room Parent(Room room) const { return rooms_.Beyond(room, up_[room]); }
  void Show(bool swapped);
  // Chooses a wall to open, and finds its loop. Returns how much of that lies on the near side.
  size_t FindAnyLoop(Random& random);
  void MarkSolution(bool on);

  Rooms rooms_;
  grid::Bitboard open_;
  Room root_;
  std::vector<Direction> up_;   // By room: toward the root.
  std::vector<uint32_t> seen_;  // By room: `stamp_`, if this swap's search has come by.
  uint32_t stamp_ = 0;
  std::vector<uint8_t> on_solution_;  // By room.
  std::vector<Room> loop_;            // The rooms whose doors toward the root are on the loop.
  std::vector<size_t> choices_;       // Among those.
  Door opened_ = {};                  // From the side on which `closed_` lies.
  Room closed_ = 0;                   // Whose door toward the root closes.
};

}  // namespace keiro::maze
