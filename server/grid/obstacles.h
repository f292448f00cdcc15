#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/grid/cell.h"
#include "server/grid/persistent_array.h"

namespace keiro::grid {

// Something that stands on the terrain and blocks it.
struct Obstacle {
  std::string id;
  Rectangle area;
};

// A map's obstacles by id: a hash table whose copies share what they have not changed.
class Obstacles {
 public:
  static constexpr size_t kBuckets = size_t{1} << 16;

  // Adds an obstacle, whose id must be new.
  void Add(Obstacle obstacle);

  // Removes the obstacle with this id, if there is one, and returns where it stood.
  std::optional<Rectangle> Remove(const std::string& id);

  size_t size() const { return size_; }

  // Each obstacle is in exactly one bucket, so that a listing can resume at any of them.
  std::span<const Obstacle> bucket(size_t index) const;

 private:
  std::vector<Obstacle>& MutableBucket(const std::string& id);

  PersistentArray<std::vector<Obstacle>> buckets_{kBuckets};
  size_t size_ = 0;
};

}  // namespace keiro::grid
