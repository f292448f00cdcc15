// Kabe's maze: a route to the exit, a decoy, a way from every room to those, and walls in crowds.

#include <bit>
#include <utility>
#include <vector>

#include "server/maze/carvers.h"
#include "server/search/interrupt.h"

namespace keiro::maze {
namespace {

using search::Interrupt;

constexpr int64_t kRoomsForDecoy = 1000;
constexpr int kMostDoors = 4;  // Of a room, where walls can be added.

// Walks open every wall that they cross. The doors by which rooms were first entered, with the one
// by which each walk met the rest, make a tree, so any other door can close.
class Digger {
 public:
  Digger(Rooms& rooms, Random& random) : rooms_(rooms), tree_(rooms.size()), random_(random) {}

  // Half of its steps are toward `to`, and the rest anywhere.
  void DigRoute(Voxel from, Voxel to) {
    tree_.Mark(rooms_.At(from));
    rooms_.Mark(rooms_.At(from));
    for (Voxel place = from; place != to && !Interrupt::Poll(1);) {
      Ways toward = 0;
      ForEachWay(kEveryWay, [&](Direction way) {
        if (StepsApart(place + kOffsets[way], to) < StepsApart(place, to)) toward |= Way(way);
      });
      const Direction step = random_.Below(2) == 0 ? static_cast<Direction>(random_.BitOf(toward))
                                                   : rooms_.AnyStep(rooms_.At(place), random_);
      rooms_.Mark(Dig(rooms_.At(place), step));
      place = place + kOffsets[step];
    }
  }

  // Walks at random until it steps into a room that is joined to the routes.
  void Join(Room room) {
    const bool joined = rooms_.IsMarked(room);
    tree_.Mark(room);
    entered_ = {room};
    do {
      if (Interrupt::Poll(1)) return;
      const Direction step = rooms_.AnyStep(room, random_);
      if (!joined && rooms_.IsMarked(rooms_.Beyond(room, step))) tree_.Open(room, step);
      room = Dig(room, step);
    } while (!joined && !rooms_.IsMarked(room));
    for (const Room entered : entered_) rooms_.Mark(entered);
  }

  void AddWalls(Room room) {
    while (std::popcount(rooms_.doors(room)) > kMostDoors) {
      const Ways spare = rooms_.doors(room) & ~tree_.doors(room);
      if (spare == 0) return;
      rooms_.Close(room, static_cast<Direction>(random_.BitOf(spare)));
    }
  }

 private:
  Room Dig(Room room, Direction step) {
    const Room next = rooms_.Beyond(room, step);
    rooms_.Open(room, step);
    if (tree_.IsMarked(next)) return next;
    tree_.Open(room, step);
    tree_.Mark(next);
    entered_.push_back(next);
    return next;
  }

  Rooms& rooms_;  // Marked where joined to the routes.
  Rooms tree_;    // Marked where entered.
  Random& random_;
  std::vector<Room> entered_;  // First by this walk.
};

}  // namespace

void CarveDecoy(Rooms& rooms, Random& random) {
  if (rooms.count() == 1) return;
  Digger digger(rooms, random);
  const Ends ends = rooms.corners();
  digger.DigRoute(ends.start, ends.goal);
  if (rooms.count() >= kRoomsForDecoy)
    digger.DigRoute(ends.start, rooms.PlaceOf(rooms.AnyRoom(random)));

  std::vector<Room> shuffled;
  shuffled.reserve(rooms.count());
  rooms.ForEach([&](Room room) {
    shuffled.push_back(room);
    std::swap(shuffled.back(), shuffled[random.Below(shuffled.size())]);
  });
  for (const Room room : shuffled) {
    digger.Join(room);
    if (Interrupt::Raised()) return;
  }
  rooms.ForEach([&](Room room) { digger.AddWalls(room); });
}

}  // namespace keiro::maze
