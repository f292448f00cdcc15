#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "server/grid/persistent_array.h"

namespace keiro::grid {

// Things by their `id`: a hash table whose copies share what they have not changed.
template <typename Item>
class IdTable {
 public:
  static constexpr size_t kBuckets = size_t{1} << 16;

  // Adds an item, whose id must be new.
  void Add(Item item) {
    std::vector<Item>& items = MutableBucket(BucketOf(item.id));
    items.push_back(std::move(item));
    ++size_;
  }

  // Removes the item with this id, if there is one, and returns it. It leaves nothing behind, since
  // a game never uses most ids again.
  std::optional<Item> Remove(const std::string& id) {
    const size_t index = BucketOf(id);
    if (std::ranges::count(bucket(index), id, &Item::id) == 0) return std::nullopt;
    std::vector<Item>& items = MutableBucket(index);
    const auto found = std::ranges::find(items, id, &Item::id);
    Item item = std::move(*found);
    items.erase(found);
    --size_;
    if (items.empty()) buckets_.Erase(index);
    return item;
  }

  size_t size() const { return size_; }

  // Each item is in exactly one bucket, the same in every process, so that a listing can resume at
  // any of them on any replica.
  std::span<const Item> bucket(size_t index) const {
    const std::vector<Item>* items = buckets_.Find(index);
    return items == nullptr ? std::span<const Item>() : *items;
  }

  // Visits the items that `other` does not hold alike, in time in line with the difference.
  template <typename Visit>
  void ForEachMissingFrom(const IdTable& other, Visit visit) const {
    buckets_.ForEachDifference(other.buckets_, [&](size_t index) {
      for (const Item& item : bucket(index)) {
        if (std::ranges::count(other.bucket(index), item) == 0) visit(item);
      }
    });
  }
  template <typename Visit>
  void ForEach(Visit visit) const {
    ForEachMissingFrom({}, visit);
  }

  // As in PersistentArray.
  void ShareWith(const IdTable& other) { buckets_.ShareWith(other.buckets_); }

  // Whether one is a copy of the other that neither has changed since.
  bool IsCopyOf(const IdTable& other) const { return buckets_.IsCopyOf(other.buckets_); }

 private:
  static size_t BucketOf(const std::string& id) { return std::hash<std::string>()(id) % kBuckets; }

  std::vector<Item>& MutableBucket(size_t index) {
    return buckets_.Mutable(index, [] { return std::vector<Item>(); });
  }

  PersistentArray<std::vector<Item>> buckets_{kBuckets};
  size_t size_ = 0;
};

}  // namespace keiro::grid
