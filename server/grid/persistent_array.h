#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>

namespace keiro::grid {

// A sparse array whose copies share everything that they have not changed. Copying is O(1), a read
// or a write is O(log size), and comparing two copies takes time in line with their difference.
//
// Threads may share const copies. A write changes in place only what this copy alone holds, so the
// array that it was copied from must outlive the writes.
template <typename T>
class PersistentArray {
 public:
  explicit PersistentArray(size_t size) {
    while (size > size_t{1} << bits_) bits_ += kBranchBits;
  }

  // Null if the element was never written.
  const T* Find(size_t index) const {
    const void* node = root_.get();
    for (int bits = bits_; node != nullptr && bits > 0; bits -= kBranchBits) {
      node = Child(node, BranchOf(index, bits));
    }
    return static_cast<const T*>(node);
  }

  // The element, for writing. One that was never written starts as `initial()`.
  template <typename Initial>
  T& Mutable(size_t index, Initial initial) {
    std::shared_ptr<void>* slot = &root_;
    for (int bits = bits_; bits > 0; bits -= kBranchBits) {
      slot = &Own<Branch>(*slot, [] { return Branch(); })[BranchOf(index, bits)];
    }
    return Own<T>(*slot, initial);
  }

  // Makes the element as if it had never been written, and frees the branches that led only to it.
  void Erase(size_t index) { Prune(root_, bits_, index); }

  // Calls `visit(index)` for each element that this array and `other`, of the same size, do not
  // share. Elements that were written may be equal all the same.
  template <typename Visit>
  void ForEachDifference(const PersistentArray& other, Visit visit) const {
    Compare(root_.get(), other.root_.get(), bits_, 0, visit);
  }

  // Drops each of its elements that `other`, of the same size, has alike, and shares that instead.
  // Nothing else may hold any part of this array.
  void ShareWith(const PersistentArray& other) { Share(root_, other.root_, bits_); }

  // Whether one is a copy of the other that neither has written to since.
  bool IsCopyOf(const PersistentArray& other) const { return root_ == other.root_; }

 private:
  static constexpr int kBranchBits = 4;
  static constexpr size_t kFanOut = size_t{1} << kBranchBits;
  using Branch = std::array<std::shared_ptr<void>, kFanOut>;

  static size_t BranchOf(size_t index, int bits) {
    return (index >> (bits - kBranchBits)) % kFanOut;
  }

  static const void* Child(const void* node, size_t branch) {
    return node == nullptr ? nullptr : (*static_cast<const Branch*>(node))[branch].get();
  }

  template <typename Node, typename Initial>
  static Node& Own(std::shared_ptr<void>& slot, Initial initial) {
    if (slot == nullptr) {
      slot = std::make_shared<Node>(initial());
    } else if (slot.use_count() > 1) {
      slot = std::make_shared<Node>(*static_cast<const Node*>(slot.get()));
    }
    return *static_cast<Node*>(slot.get());
  }

  static void Prune(std::shared_ptr<void>& slot, int bits, size_t index) {
    if (slot != nullptr && bits > 0) {
      auto& branch = Own<Branch>(slot, [] { return Branch(); });
      Prune(branch[BranchOf(index, bits)], bits - kBranchBits, index);
      if (std::ranges::any_of(branch, [](const auto& child) { return child != nullptr; })) return;
    }
    slot = nullptr;
  }

  template <typename Visit>
  static void Compare(const void* a, const void* b, int bits, size_t prefix, Visit& visit) {
    if (a == b) return;
    if (bits == 0) return visit(prefix);
    for (size_t branch = 0; branch < kFanOut; ++branch) {
      Compare(Child(a, branch), Child(b, branch), bits - kBranchBits, prefix * kFanOut + branch,
              visit);
    }
  }

  static void Share(std::shared_ptr<void>& own, const std::shared_ptr<void>& other, int bits) {
    if (own == nullptr || other == nullptr) return;
    if (bits == 0) {
      if (*static_cast<const T*>(own.get()) == *static_cast<const T*>(other.get())) own = other;
      return;
    }
    Branch& branch = *static_cast<Branch*>(own.get());
    const Branch& others = *static_cast<const Branch*>(other.get());
    for (size_t i = 0; i < kFanOut; ++i) Share(branch[i], others[i], bits - kBranchBits);
    if (branch == others) own = other;
  }

  // With `bits` of the index left to resolve a node is a Branch, and with none it is a T.
  int bits_ = 0;
  std::shared_ptr<void> root_;
};

}  // namespace keiro::grid
