#include "server/world/memory_budget.h"

namespace keiro::world {

void MemoryBudget::Reservation::ShrinkTo(size_t bytes) {
  if (bytes < bytes_) budget_.available_ += std::exchange(bytes_, bytes) - bytes;
}

std::optional<MemoryBudget::Reservation> MemoryBudget::Reserve(size_t bytes) {
  for (size_t available = available_; available >= bytes;) {
    if (available_.compare_exchange_weak(available, available - bytes)) {
      return Reservation(*this, bytes);
    }
  }
  return std::nullopt;
}

}  // namespace keiro::world
