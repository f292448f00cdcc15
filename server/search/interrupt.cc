#include "server/search/interrupt.h"

#include <limits>

namespace keiro::search {

bool Interrupt::CheckNow(size_t bytes) {
  if (current_ != nullptr && !Raised()) current_->reason_ = current_->Check(bytes);
  work_left_ = Raised() ? 0 : kWorkPerCheck;  // So that every later poll stops too.
  return Raised();
}

absl::Status Interrupt::Reason() { return Raised() ? current_->reason_ : absl::OkStatus(); }

absl::Status Interrupt::Afford(size_t bytes, Need need) {
  if (current_ == nullptr) return absl::OkStatus();
  absl::Status status = current_->Grant(bytes, need);
  current_->reason_.Update(status);
  if (!status.ok()) work_left_ = 0;
  return status;
}

void Interrupt::Demand(size_t bytes, Need need) {
  if (!Afford(bytes, need).ok() && current_->CatchesRefusals()) throw Refusal();
}

bool Interrupt::ForgiveShortage() {
  if (!Raised() || !absl::IsResourceExhausted(current_->reason_)) return false;
  current_->reason_ = absl::OkStatus();
  return true;
}

size_t Interrupt::SpareBytes() {
  return current_ == nullptr ? std::numeric_limits<size_t>::max() : current_->Spare();
}

}  // namespace keiro::search
