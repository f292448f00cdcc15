// The generators that grow one tree, and mark the rooms that it has reached.

#include <vector>

#include "server/maze/carvers.h"
#include "server/search/interrupt.h"

namespace keiro::maze {
namespace {

using search::Interrupt;

// Takes any of the rooms out.
Room TakeAny(std::vector<Room>& rooms, Random& random) {
  std::swap(rooms[random.Below(rooms.size())], rooms.back());
  const Room room = rooms.back();
  rooms.pop_back();
  return room;
}

}  // namespace

void CarveAldousBroder(Rooms& rooms, Random& random) {
  constexpr int kStepsPerPoll = 1024;
  Room room = rooms.AnyRoom(random);
  rooms.Mark(room);
  for (int64_t left = rooms.count() - 1, steps = 1; left > 0; ++steps) {
    if (steps % kStepsPerPoll == 0 && Interrupt::Poll(kStepsPerPoll / 16)) return;
    const Direction step = rooms.AnyStep(room, random);
    room = rooms.Beyond(room, step);
    if (rooms.IsMarked(room)) continue;
    rooms.Mark(room);
    rooms.Open(room, Opposite(step));
    --left;
  }
}

void CarveGrowingTree(Rooms& rooms, double branching, Random& random) {
  std::vector<Room> growing = {rooms.AnyRoom(random)};
  rooms.Mark(growing.back());
  while (!growing.empty()) {
    const bool newest = branching == 0 || !random.Chance(branching);
    Room& room = newest ? growing.back() : growing[random.Below(growing.size())];
    const Ways ways = rooms.UnmarkedNeighbours(room);
    if (ways == 0) {
      room = growing.back();
      growing.pop_back();
      continue;
    }
    const auto step = static_cast<Direction>(random.BitOf(ways));
    rooms.Open(room, step);
    growing.push_back(rooms.Beyond(room, step));
    rooms.Mark(growing.back());
    if (Interrupt::Poll(1)) return;
  }
}

// A room is marked once it is on the frontier, and is in the tree once it has a door.
void CarvePrim(Rooms& rooms, Random& random) {
  std::vector<Room> frontier;
  const auto reach_out = [&](Room room) {
    ForEachWay(rooms.UnmarkedNeighbours(room), [&](Direction direction) {
      frontier.push_back(rooms.Beyond(room, direction));
      rooms.Mark(frontier.back());
    });
  };
  const Room root = rooms.AnyRoom(random);
  rooms.Mark(root);
  reach_out(root);
  while (!frontier.empty() && !Interrupt::Poll(1)) {
    const Room room = TakeAny(frontier, random);
    Ways to_tree = 0;
    for (int direction = 0; direction < 2 * rooms.axes(); ++direction) {
      const Room next = rooms.Beyond(room, static_cast<Direction>(direction));
      to_tree |= static_cast<Ways>(rooms.doors(next) != 0 || next == root) << direction;
    }
    rooms.Open(room, static_cast<Direction>(random.BitOf(to_tree)));
    reach_out(room);
  }
}

}  // namespace keiro::maze
