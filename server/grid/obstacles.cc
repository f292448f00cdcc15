#include "server/grid/obstacles.h"

#include <algorithm>
#include <utility>

#include "absl/hash/hash.h"

namespace keiro::grid {

void Obstacles::Add(Obstacle obstacle) {
  std::vector<Obstacle>& bucket = MutableBucket(obstacle.id);
  bucket.push_back(std::move(obstacle));
  ++size_;
}

std::optional<Rectangle> Obstacles::Remove(const std::string& id) {
  std::vector<Obstacle>& bucket = MutableBucket(id);
  const auto found = std::ranges::find(bucket, id, &Obstacle::id);
  if (found == bucket.end()) return std::nullopt;
  const Rectangle area = found->area;
  bucket.erase(found);
  --size_;
  return area;
}

std::span<const Obstacle> Obstacles::bucket(size_t index) const {
  const std::vector<Obstacle>* bucket = buckets_.Find(index);
  return bucket == nullptr ? std::span<const Obstacle>() : *bucket;
}

std::vector<Obstacle>& Obstacles::MutableBucket(const std::string& id) {
  return buckets_.Mutable(absl::HashOf(id) % kBuckets, [] { return std::vector<Obstacle>(); });
}

}  // namespace keiro::grid
