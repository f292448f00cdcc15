#include "server/maze/chart.h"

#include <utility>

#include "server/search/interrupt.h"

namespace keiro::maze {

Spot Chart::SpotAt(Voxel place) {
  const auto bits = [](int coordinate) { return static_cast<uint64_t>(coordinate) + (1 << 20); };
  const uint64_t key = bits(place.x) << 42 | bits(place.y) << 21 | bits(place.z);
  const auto [found, is_new] = spots_.try_emplace(key, static_cast<Spot>(size()));
  if (is_new) {
    box_ = rooms_.empty() ? grid::Box{place} : Hull(box_, {place});
    rooms_.push_back({place});
  }
  return found->second;
}

bool Chart::Record(Spot spot, Ways doors) {
  const Ways known = this->doors(spot);
  const bool was_seen = std::exchange(rooms_[spot].seen, true);
  if (!was_seen) ++entered_;
  rooms_[spot].entered = true;
  bool overturned = false;
  ForEachWay(doors ^ known, [&](Direction door) {
    const Spot next = SpotAt(place(spot) + kOffsets[door]);
    rooms_[spot].beyond[door] = next;
    rooms_[next].beyond[Opposite(door)] = spot;
    rooms_[next].doors ^= static_cast<uint8_t>(Way(Opposite(door)));
    overturned |= was_seen || rooms_[next].seen;
  });
  rooms_[spot].doors = static_cast<uint8_t>(doors);
  return overturned;
}

void Chart::DoubtAllBut(Spot spot) {
  for (Room& room : rooms_) room.entered = false;
  rooms_[spot].entered = true;
}

void Chart::Measure(Spot from, Distances& distances) const {
  distances.assign(size(), kUnknownDistance);
  distances[from] = 0;
  std::vector<Spot> queue = {from};
  queue.reserve(size());
  for (size_t done = 0; done < queue.size(); ++done) {
    const Spot spot = queue[done];
    ForEachWay(doors(spot), [&](Direction door) {
      const Spot next = Beyond(spot, door);
      if (distances[next] != kUnknownDistance) return;
      distances[next] = distances[spot] + 1;
      queue.push_back(next);
    });
  }
  search::Interrupt::Poll(std::ssize(queue) / 4);  // It must finish, so this only counts the work.
}

}  // namespace keiro::maze
