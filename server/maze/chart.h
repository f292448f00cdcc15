#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "server/maze/direction.h"

namespace keiro::maze {

// A room's number on a chart, in the order in which they were heard of.
using Spot = uint32_t;
inline constexpr Spot kNowhere = std::numeric_limits<Spot>::max();

// Of each coordinate of a place, either way from 0.
inline constexpr int kMaxCoordinate = 1'000'000;

// Steps from one spot, by spot.
using Distances = std::vector<uint32_t>;
inline constexpr uint32_t kUnknownDistance = std::numeric_limits<uint32_t>::max() / 2;

// What an explorer has seen of a maze: the doors of the rooms that it has entered, and so that
// there is a room beyond each. It is all that a strategy may read, and knows nothing of the maze's
// size.
class Chart {
 public:
  // With what an explorer keeps beside it, and room to grow.
  static constexpr size_t kBytesPerSpot = 160;

  size_t size() const { return rooms_.size(); }
  int64_t entered() const { return entered_; }
  // The least that holds every room.
  const grid::Box& box() const { return box_; }
  bool has_floors() const { return box_.size().z > 1; }

  // Adds it if it is new.
  Spot SpotAt(Voxel place);
  Voxel place(Spot spot) const { return rooms_[spot].place; }
  bool IsEntered(Spot spot) const { return rooms_[spot].entered; }
  // All of them, once it has been entered.
  Ways doors(Spot spot) const { return rooms_[spot].doors; }
  Spot Beyond(Spot spot, Direction door) const { return rooms_[spot].beyond[door]; }

  // The doors whose rooms pass a test.
  template <typename Test>
  Ways DoorsTo(Spot spot, Test test) const {
    Ways ways = 0;
    ForEachWay(doors(spot), [&](Direction door) {
      ways |= static_cast<Ways>(test(Beyond(spot, door))) << door;
    });
    return ways;
  }

  // Records what is seen in a room. True if that overturns something that was charted.
  bool Enter(Spot spot, Ways doors) {
    return (!IsEntered(spot) || doors != this->doors(spot)) && Record(spot, doors);
  }

  // Keeps the doors, but counts every room except this one as not entered.
  void DoubtAllBut(Spot spot);

  // By the doors that are known.
  void Measure(Spot from, Distances& distances) const;

 private:
  struct Room {
    Voxel place;
    std::array<Spot, kDirections> beyond = {};
    uint8_t doors = 0;
    bool entered = false;  // Since it was last doubted.
    bool seen = false;     // Ever.
  };

  bool Record(Spot spot, Ways doors);

  std::vector<Room> rooms_;
  absl::flat_hash_map<uint64_t, Spot> spots_;
  int64_t entered_ = 0;
  grid::Box box_;
};

}  // namespace keiro::maze
