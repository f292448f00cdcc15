#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <optional>
#include <utility>

#include "server/world/process_memory.h"

namespace keiro::world {

// A number of bytes to share out, for optional needs, while the process has them to spare.
// Thread-safe.
class MemoryBudget {
 public:
  // A share, returned when it is destroyed. It must not outlive its budget.
  class Reservation {
   public:
    Reservation(Reservation&& other) noexcept
        : budget_(other.budget_),
          bytes_(std::exchange(other.bytes_, 0)),
          claim_(std::move(other.claim_)) {}
    ~Reservation() { ShrinkTo(0); }

    // Call it once the memory has been filled.
    void ShrinkTo(size_t bytes);

   private:
    friend class MemoryBudget;
    Reservation(MemoryBudget& budget, size_t bytes, MemoryClaim claim)
        : budget_(budget), bytes_(bytes), claim_(std::move(claim)) {}

    MemoryBudget& budget_;
    size_t bytes_;
    MemoryClaim claim_;
  };

  explicit MemoryBudget(size_t bytes) : available_(bytes) {}

  size_t available() const { return std::min(available_.load(), SpareMemory(Need::kOptional)); }

  // Nothing if there is no room.
  std::optional<Reservation> Reserve(size_t bytes);

 private:
  std::atomic<size_t> available_;
};

}  // namespace keiro::world
