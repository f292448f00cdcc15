// The generators that follow a pattern, and so need not know what is joined.

#include <algorithm>
#include <array>
#include <vector>

#include "server/maze/carvers.h"
#include "server/search/interrupt.h"

namespace keiro::maze {

void CarveDivision(Rooms& rooms, Random& random) {
  struct Chamber {
    Room first;
    std::array<int, 3> sides;
  };
  const Voxel size = rooms.size();
  const auto shifted = [&](Room room, int axis, uint32_t steps) {
    return room + steps * rooms.Beyond(0, Along(axis));
  };
  std::vector<Chamber> chambers = {{rooms.At({}), {size.x, size.y, size.z}}};
  while (!chambers.empty() && !search::Interrupt::Poll(1)) {
    Chamber near = chambers.back();
    chambers.pop_back();
    const int longest = std::ranges::max(near.sides);
    if (longest == 1) continue;
    unsigned axes = 0;
    for (int axis = 0; axis < 3; ++axis)
      axes |= static_cast<unsigned>(near.sides[axis] == longest) << axis;

    // One wall across a longest side, with one door.
    const int axis = random.BitOf(axes);
    near.sides[axis] = 1 + random.Below(longest - 1);
    Chamber far = {shifted(near.first, axis, near.sides[axis]), near.sides};
    far.sides[axis] = longest - near.sides[axis];
    Room door = far.first;
    for (int other = 0; other < rooms.axes(); ++other) {
      if (other != axis) door = shifted(door, other, random.Below(far.sides[other]));
    }
    rooms.Open(door, Opposite(Along(axis)));
    chambers.push_back(far);
    chambers.push_back(near);
  }
}

// Each run of a row has one door to a row that is already joined.
void CarveSidewinder(Rooms& rooms, Random& random) {
  rooms.box().ForEachRow([&](Voxel place) {
    if (search::Interrupt::Poll(rooms.size().x / 4 + 1)) return;
    const Ways earlier = (place.y > 0 ? Way(kNorth) : 0) | (place.z > 0 ? Way(kDown) : 0);
    const Room last = rooms.At(place) + rooms.size().x - 1;
    for (Room run = rooms.At(place), room = run; room <= last; ++room) {
      if (room < last && (earlier == 0 || random.Below(2) == 0)) {
        rooms.Open(room, kEast);
      } else if (earlier != 0) {
        const Room door = run + random.Below(room - run + 1);
        rooms.Open(door, static_cast<Direction>(random.BitOf(earlier)));
        run = room + 1;
      }
    }
  });
}

}  // namespace keiro::maze
