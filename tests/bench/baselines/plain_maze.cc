#include "tests/bench/baselines/plain_maze.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <random>
#include <vector>

namespace keiro::baselines {

std::string CarveMaze(int side) {
  const int rooms = side / 2 + 1;
  const int pitch = side + 2;
  std::string cells(static_cast<size_t>(pitch) * pitch, '#');
  const auto cell_of = [&](int room) {
    return (room / rooms * 2 + 1) * pitch + room % rooms * 2 + 1;
  };
  std::vector<int> doors;  // Twice a room's number, and 1 more for the door below it.
  for (int room = 0; room < rooms * rooms; ++room) {
    cells[cell_of(room)] = '.';
    if (room % rooms + 1 < rooms) doors.push_back(2 * room);
    if (room / rooms + 1 < rooms) doors.push_back(2 * room + 1);
  }
  std::ranges::shuffle(doors, std::mt19937_64(side));

  std::vector<int> parents(static_cast<size_t>(rooms) * rooms);
  std::iota(parents.begin(), parents.end(), 0);
  const auto root_of = [&](int room) {
    while (parents[room] != room) room = parents[room] = parents[parents[room]];
    return room;
  };
  for (const int door : doors) {
    const int one = root_of(door / 2);
    const int other = root_of(door / 2 + (door % 2 == 0 ? 1 : rooms));
    if (one == other) continue;
    parents[std::max(one, other)] = std::min(one, other);
    cells[cell_of(door / 2) + (door % 2 == 0 ? 1 : pitch)] = '.';
  }
  return cells;
}

}  // namespace keiro::baselines
