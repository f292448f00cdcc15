#include "server/rpc/turns.h"

#include <algorithm>

namespace keiro::rpc {
namespace {

using world::Clock;

constexpr Clock::duration kSlice = std::chrono::milliseconds(25);
// What a call has run beyond this many is not held against it, so that it cannot starve.
constexpr Clock::rep kMostSlicesCounted = 10;
constexpr Clock::duration kLapse = std::chrono::milliseconds(25);
// How often a waiter looks whether its caller is still there.
constexpr Clock::duration kLookInterval = std::chrono::milliseconds(100);

}  // namespace

void Turns::Join(Turn& turn) {
  turn.state_ = Turn::State::kWaiting;
  turn.place_ = line_.emplace(turn.standing_.rank, &turn);
  ++waiting_;
  places_ += turn.places();
}

void Turns::Leave(Turn& turn) {
  if (turn.state_ == Turn::State::kHolding) {
    std::erase(holders_, &turn);
    --holding_;
  } else if (turn.state_ == Turn::State::kWaiting) {
    const bool was_first = turn.place_ == line_.begin();
    line_.erase(turn.place_);
    --waiting_;
    places_ -= turn.places();
    // The first in line is the one that watches for turns that lapse.
    if (was_first && !line_.empty()) line_.begin()->second->moved_.notify_one();
  }
  turn.state_ = Turn::State::kOut;
}

void Turns::Deal(Clock::time_point now) {
  for (size_t index = holders_.size(); index-- > 0;) {
    if (now - holders_[index]->asked_ > kLapse) Leave(*holders_[index]);
  }
  while (holding_ < cores_ && !line_.empty()) {
    Turn& first = *line_.begin()->second;
    Leave(first);
    first.state_ = Turn::State::kHolding;
    first.asked_ = now;
    holders_.push_back(&first);
    ++holding_;
    first.moved_.notify_one();
  }
}

bool Turn::Keep(absl::FunctionRef<bool()> abandoned) {
  wanted_ = true;
  std::unique_lock lock(turns_.mutex_);
  const Clock::time_point now = Clock::now();
  if (standing_.rank == Clock::time_point()) standing_.rank = now;
  if (state_ == State::kHolding) Charge(now);
  const Turns::Line& line = turns_.line_;
  if (state_ == State::kOut || (!line.empty() && line.begin()->first < standing_.rank)) {
    turns_.Leave(*this);
    turns_.Join(*this);
  }
  turns_.Deal(now);
  if (state_ == State::kHolding) return true;

  const bool given = Wait(lock, abandoned);
  waited_ += Clock::now() - now;
  return given;
}

void Turn::Charge(Clock::time_point now) {
  const Clock::rep slices = standing_.worked / kSlice;
  standing_.worked += std::min(now - asked_, kLapse);
  asked_ = now;
  if (standing_.worked / kSlice == slices) return;
  standing_.rank =
      std::min(standing_.rank + 2 * places() * kSlice, now + kMostSlicesCounted * kSlice);
}

bool Turn::Wait(std::unique_lock<std::mutex>& lock, absl::FunctionRef<bool()> abandoned) {
  while (state_ == State::kWaiting) {
    moved_.wait_for(lock, place_ == turns_.line_.begin() ? kLapse : kLookInterval);
    lock.unlock();
    if (abandoned()) {
      Release();
      return false;
    }
    lock.lock();
    const Clock::time_point now = Clock::now();
    asked_ = now;
    turns_.Deal(now);
  }
  return true;  // If it was slow to wake its turn has lapsed, and it runs on until it next asks.
}

void Turn::Release() {
  if (!wanted_) return;
  wanted_ = false;
  const std::lock_guard lock(turns_.mutex_);
  turns_.Leave(*this);
  turns_.Deal(Clock::now());
}

void Turn::Reset() {
  Release();
  standing_ = {};
}

int Turn::places() const {
  return static_cast<int>(std::clamp<Clock::rep>(standing_.worked / kSlice, 1, kMostSlicesCounted));
}

}  // namespace keiro::rpc
