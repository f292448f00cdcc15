// Kruskal's maze is the minimum spanning tree of the walls' ranks, so any way to that tree gives
// it. Taking the walls in order would leap all over a large maze. Boruvka's way, in which each part
// opens its own best wall, works on one band of rooms at a time and stays in the cache.

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "server/maze/carvers.h"
#include "server/search/interrupt.h"

namespace keiro::maze {
namespace {

// `a && b` without a branch, for tests whose outcome is random.
bool Both(bool a, bool b) { return (static_cast<int>(a) & static_cast<int>(b)) != 0; }

class Boruvka {
 public:
  Boruvka(Rooms& rooms, uint64_t key) : rooms_(rooms), key_(key) {}

  void Carve() {
    const Room first = rooms_.At({});
    const Room end = rooms_.At(rooms_.box().most) + 1;
    const Room reach = rooms_.Beyond(0, Along(rooms_.axes() - 1));
    const Room band = std::max<Room>(8 * reach, 1 << 15);
    for (Room begin = first; begin < end; begin += band) {
      AddRooms(begin, std::min(begin + band, end));
      edge_.erase(edge_.begin(), edge_.end() - (begin + band < end ? reach : 0));
      while (MergeParts()) {
        if (search::Interrupt::Poll(std::ssize(walls_) / 8 + 1, 3 * walls_.size() * sizeof(Wall)))
          return;
      }
      DropWorseWalls();
    }
  }

 private:
  using Part = uint32_t;
  // In place of a part's best wall: it has none, or more are still to come.
  static constexpr uint64_t kNoWall = std::numeric_limits<uint64_t>::max();
  static constexpr uint64_t kWaiting = kNoWall - 1;

  struct Wall {
    Part near;
    Part far;
    uint32_t rank;
    uint32_t door;  // Four times its room, plus its axis.
  };

  // Each as a part of its own, with its walls to the rooms before it.
  void AddRooms(Room begin, Room end) {
    const int axes = rooms_.axes();
    size_t walls = walls_.size();
    walls_.resize(walls + size_t{end - begin} * axes);
    edge_.resize(edge_.size() + end - begin);
    const auto parts = edge_.end() - (end - begin);
    std::iota(parts, edge_.end(), parts_);
    parts_ += end - begin;
    for (Room room = begin; room < end; ++room) {
      for (int axis = 0; axis < axes && rooms_.Has(room); ++axis) {
        const Room before = rooms_.Beyond(room, Opposite(Along(axis)));
        if (!rooms_.Has(before)) continue;
        walls_[walls++] = {parts[room - begin], parts[int64_t{before} - begin],
                           RankOfWall(key_, room, axis), 4 * room + axis};
      }
    }
    walls_.resize(walls);
  }

  // Has each part whose walls are all known open its best. False if there is no such part.
  bool MergeParts() {
    best_.assign(parts_, kNoWall);
    for (size_t index = 0; index < walls_.size(); ++index) {
      const Wall& wall = walls_[index];
      const uint64_t order = uint64_t{wall.rank} << 32 | index;
      best_[wall.near] = std::min(best_[wall.near], order);
      best_[wall.far] = std::min(best_[wall.far], order);
    }
    for (const Part part : edge_) best_[part] = kWaiting;

    bool merged = false;
    into_.resize(parts_);
    for (Part part = 0; part < parts_; ++part) {
      into_[part] = part;
      if (best_[part] >= kWaiting) continue;
      const Wall& wall = walls_[static_cast<uint32_t>(best_[part])];
      const Part other = wall.near ^ wall.far ^ part;
      rooms_.Open(wall.door / 4, Opposite(Along(static_cast<int>(wall.door % 4))));
      // Of two that chose each other, the first stays.
      const bool stays = Both(best_[other] == best_[part], part < other);
      into_[part] = stays ? part : other;
      merged = true;
    }
    if (merged) Renumber();
    return merged;
  }

  // Numbers the merged parts from 0, and drops the walls within them.
  void Renumber() {
    names_.resize(parts_);
    Part named = 0;
    for (Part part = 0; part < parts_; ++part) {
      names_[part] = named;
      // The unused numbers between rows are parts with no walls, which must not pile up.
      named += static_cast<Part>(Both(into_[part] == part, best_[part] != kNoWall));
    }
    for (Part part = 0; part < parts_; ++part) {
      // Nearly every root is this near, so the loop's branch is seldom taken.
      Part root = into_[into_[into_[into_[part]]]];
      while (into_[root] != root) root = into_[root];
      into_[part] = root;
      names_[part] = names_[root];
    }
    for (Part& part : edge_) part = names_[part];
    size_t kept = 0;
    for (const Wall wall : walls_) {
      const Wall renamed = {names_[wall.near], names_[wall.far], wall.rank, wall.door};
      walls_[kept] = renamed;
      kept += static_cast<size_t>(renamed.near != renamed.far);
    }
    walls_.resize(kept);
    parts_ = named;
  }

  // Parts that wait for later rooms can have long borders, of which only the best wall may open.
  void DropWorseWalls() {
    absl::flat_hash_map<std::pair<Part, Part>, uint32_t> best;
    const auto best_beside = [&](const Wall& wall) -> uint32_t& {
      return best.try_emplace(std::minmax(wall.near, wall.far), wall.rank).first->second;
    };
    for (const Wall& wall : walls_) {
      uint32_t& rank = best_beside(wall);
      rank = std::min(rank, wall.rank);
    }
    std::erase_if(walls_, [&](const Wall& wall) { return wall.rank > best_beside(wall); });
  }

  Rooms& rooms_;
  const uint64_t key_;
  Part parts_ = 0;
  std::vector<Wall> walls_;     // Between different parts, in order of door.
  std::vector<Part> edge_;      // The parts of the last rooms, which have walls still to come.
  std::vector<uint64_t> best_;  // The rest are by part.
  std::vector<Part> into_;
  std::vector<Part> names_;
};

}  // namespace

void CarveKruskal(Rooms& rooms, uint64_t key) { Boruvka(rooms, key).Carve(); }

}  // namespace keiro::maze
