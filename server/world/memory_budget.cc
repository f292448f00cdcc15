#include "server/world/memory_budget.h"

namespace keiro::world {

void MemoryBudget::Reservation::ShrinkTo(size_t bytes) {
  claim_.Release();
  if (bytes < bytes_) budget_.available_ += std::exchange(bytes_, bytes) - bytes;
}

std::optional<MemoryBudget::Reservation> MemoryBudget::Reserve(size_t bytes) {
  MemoryClaim claim;
  if (!claim.Add(bytes, Need::kOptional).ok()) return std::nullopt;
  for (size_t available = available_; available >= bytes;) {
    if (available_.compare_exchange_weak(available, available - bytes)) {
      return Reservation(*this, bytes, std::move(claim));
    }
  }
  return std::nullopt;
}

}  // namespace keiro::world
