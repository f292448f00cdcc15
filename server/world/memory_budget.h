#pragma once

#include <atomic>
#include <cstddef>
#include <optional>
#include <utility>

namespace keiro::world {

// A number of bytes to share out. Thread-safe.
class MemoryBudget {
 public:
  // A share, returned when it is destroyed. It must not outlive its budget.
  class Reservation {
   public:
    Reservation(Reservation&& other) noexcept
        : budget_(other.budget_), bytes_(std::exchange(other.bytes_, 0)) {}
    ~Reservation() { ShrinkTo(0); }

    void ShrinkTo(size_t bytes);

   private:
    friend class MemoryBudget;
    Reservation(MemoryBudget& budget, size_t bytes) : budget_(budget), bytes_(bytes) {}

    MemoryBudget& budget_;
    size_t bytes_;
  };

  explicit MemoryBudget(size_t bytes) : available_(bytes) {}

  size_t available() const { return available_; }

  // Nothing if there is no room.
  std::optional<Reservation> Reserve(size_t bytes);

 private:
  std::atomic<size_t> available_;
};

}  // namespace keiro::world
