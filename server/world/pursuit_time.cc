#include "server/world/pursuit_time.h"

#include <algorithm>

namespace keiro::world {

ThinkingTime::ThinkingTime(ThinkingSeats& seats, int cores, Clock::time_point deadline)
    : seats_(seats), most_seats_(std::max(cores - 1, 1)), deadline_(deadline) {}

ThinkingTime::~ThinkingTime() {
  if (!seated_) return;
  const std::lock_guard lock(seats_.mutex_);
  --seats_.taken_;
  seats_.freed_.notify_one();
}

bool ThinkingTime::TakeSeat() {
  std::unique_lock lock(seats_.mutex_);
  ++seats_.waiting_;
  seated_ = seats_.freed_.wait_until(lock, deadline_, [&] { return seats_.taken_ < most_seats_; });
  --seats_.waiting_;
  seats_.taken_ += static_cast<int>(seated_);
  since_ = Clock::now();
  return seated_;
}

bool ThinkingTime::IsLeft() {
  if (!seated_ && !TakeSeat()) return false;
  return (Clock::now() - since_) * (most_seats_ + seats_.waiting_) <
         (deadline_ - since_) * most_seats_;
}

}  // namespace keiro::world
