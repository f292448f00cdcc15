#include "keiro/tick_queue.h"

#include <utility>

namespace keiro {

TickQueue::TickQueue(SessionGroup group, size_t capacity)
    : group_(std::move(group)),
      capacity_(capacity),
      sender_([this](const std::stop_token& stop) { Send(stop); }) {}

bool TickQueue::Submit(TickBuilder& tick) {
  const std::lock_guard lock(mutex_);
  if (pending_ == capacity_) return false;
  ++pending_;
  ticks_.push(std::exchange(tick, {}));
  submitted_.notify_one();
  return true;
}

std::optional<TickQueue::Reply> TickQueue::Poll() {
  const std::lock_guard lock(mutex_);
  if (replies_.empty()) return std::nullopt;
  --pending_;
  Reply reply = std::move(replies_.front());
  replies_.pop();
  return reply;
}

size_t TickQueue::pending() const {
  const std::lock_guard lock(mutex_);
  return pending_;
}

void TickQueue::Send(const std::stop_token& stop) {
  while (true) {
    std::unique_lock lock(mutex_);
    submitted_.wait(lock, stop, [this] { return !ticks_.empty(); });
    if (stop.stop_requested()) return;
    const TickBuilder tick = std::move(ticks_.front());
    ticks_.pop();
    lock.unlock();
    Reply reply = group_.Tick(tick);
    const std::lock_guard relock(mutex_);
    replies_.push(std::move(reply));
  }
}

}  // namespace keiro
