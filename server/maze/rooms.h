#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "server/grid/random.h"
#include "server/maze/direction.h"

namespace keiro::maze {

// A room's number.
using Room = uint32_t;

// A box of rooms, and the doors between neighbours. It begins with none.
//
// Rooms are numbered row after row, with unused numbers all round the box. So every room has its
// neighbours at fixed offsets, and nothing that walks the box checks for its edge.
class Rooms {
 public:
  explicit Rooms(Voxel size);

  Voxel size() const { return size_; }
  int64_t count() const { return box().cells(); }
  grid::Box box() const { return {{}, size_ - Voxel{1, 1, 1}}; }
  int axes() const { return size_.z > 1 ? 3 : 2; }
  // Every room's number, and each of its neighbours', is below this.
  size_t numbers() const { return bits_.size(); }

  Room At(Voxel place) const { return first_ + place.x + place.y * pitch_ + place.z * plane_; }
  Voxel PlaceOf(Room room) const;
  Room Beyond(Room room, Direction direction) const { return room + offsets_[direction]; }
  bool Has(Room room) const { return (bits_[room] & kOutside) == 0; }
  // The top left room on the top floor, and the bottom right one on the lowest.
  Ends corners() const { return {{0, 0, size_.z - 1}, {size_.x - 1, size_.y - 1, 0}}; }

  Ways doors(Room room) const { return bits_[room] & kEveryWay; }
  void Open(Room room, Direction direction) {
    bits_[room] |= static_cast<uint8_t>(Way(direction));
    bits_[Beyond(room, direction)] |= static_cast<uint8_t>(Way(Opposite(direction)));
  }
  void Close(Room room, Direction direction) {
    bits_[room] &= static_cast<uint8_t>(~Way(direction));
    bits_[Beyond(room, direction)] &= static_cast<uint8_t>(~Way(Opposite(direction)));
  }

  // A mark is for whoever is making the maze.
  void Mark(Room room) { bits_[room] |= kMarked; }
  bool IsMarked(Room room) const { return (bits_[room] & kMarked) != 0; }

  // The directions in which a room has a neighbour, and one that is not marked.
  Ways Neighbours(Room room) const { return Lacking(room, kOutside); }
  Ways UnmarkedNeighbours(Room room) const { return Lacking(room, kOutside | kMarked); }

  Room AnyRoom(Random& random) const;
  // Toward any neighbour, of which there must be one.
  Direction AnyStep(Room room, Random& random) const {
    while (true) {
      const auto direction = static_cast<Direction>(random.Below(2 * axes()));
      if (Has(Beyond(room, direction))) return direction;
    }
  }

  template <typename Visit>
  void ForEach(Visit visit) const {
    box().ForEach([&](Voxel place) { visit(At(place)); });
  }

  // As a map, a room is the cell at odd coordinates, with a cell between it and each neighbour and
  // a border round them all. A box of one floor has no cells above or below.
  Voxel cells() const {
    return {2 * size_.x + 1, 2 * size_.y + 1, axes() == 3 ? 2 * size_.z + 1 : 1};
  }
  Voxel CellAt(Voxel place) const { return place * 2 + Voxel{1, 1, axes() - 2}; }
  // Calls `put(cell, open)` for each room, and for each cell that is beyond one along an axis.
  template <typename Put>
  void Draw(Put put) const {
    box().ForEach([&, with_floors = axes() == 3](Voxel place) {
      const Ways ways = doors(At(place));
      const Voxel cell = CellAt(place);
      put(cell, true);
      put(cell + kOffsets[kEast], (ways & Way(kEast)) != 0);
      put(cell + kOffsets[kSouth], (ways & Way(kSouth)) != 0);
      if (with_floors) put(cell + kOffsets[kUp], (ways & Way(kUp)) != 0);
    });
  }
  // The whole map in `.` and `#`, as grid::Map::Create takes it.
  std::string Terrain() const;

 private:
  static constexpr uint8_t kOutside = 64;
  static constexpr uint8_t kMarked = 128;

  Ways Lacking(Room room, uint8_t mask) const {
    const auto way = [&](Direction direction) {
      return static_cast<Ways>((bits_[Beyond(room, direction)] & mask) == 0) << direction;
    };
    const Ways level = way(kEast) | way(kWest) | way(kSouth) | way(kNorth);
    return axes() == 2 ? level : level | way(kUp) | way(kDown);
  }

  Voxel size_;
  int pitch_;
  int plane_;
  Room first_;
  std::array<int, kDirections> offsets_;
  std::vector<uint8_t> bits_;
};

}  // namespace keiro::maze
