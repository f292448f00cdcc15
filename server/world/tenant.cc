#include "server/world/tenant.h"

#include "server/grid/status_macros.h"

namespace keiro::world {

std::optional<Ending> Tenant::CheckEnding() {
  // One that is busy is not idle, and its own call will notice that its map has gone.
  const std::unique_lock lock(mutex_, std::try_to_lock);
  return lock.owns_lock() && !CheckOpen().ok() ? ending_ : std::nullopt;
}

void Tenant::Close() {
  const std::lock_guard lock(mutex_);
  End(Ending::kClosed);
}

absl::Status Tenant::Serve(absl::FunctionRef<absl::Status()> call) {
  const std::lock_guard lock(mutex_);
  KEIRO_RETURN_IF_ERROR(CheckOpen());
  absl::Status status = call();
  Touch();
  return status;
}

absl::Status Tenant::CheckOpen() {
  if (map_ != nullptr && map_->retired()) End(Ending::kMapDeleted);
  if (!IsWatched() && Clock::now() - last_used_ > idle_) End(Ending::kExpired);
  return ended() ? StatusOf(noun_, *ending_) : absl::OkStatus();
}

absl::Status Tenant::Enter() {
  KEIRO_RETURN_IF_ERROR(CheckOpen());
  Touch();
  return absl::OkStatus();
}

void Tenant::End(Ending ending) {
  if (ended()) return;
  ending_ = ending;
  Vacate();
  map_.reset();
}

}  // namespace keiro::world
