#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <optional>
#include <queue>
#include <thread>

#include "absl/status/statusor.h"
#include "keiro/session_group.h"
#include "keiro/tick_builder.h"

namespace keiro {

// Ticks for a game loop that must never wait for the network.
//
// A thread of its own sends the ticks one at a time, in the order submitted. Each gets exactly one
// reply, in that order, and a tick that fails does not stop those after it. Thread-safe.
//
// Destroying it waits for the tick in flight and drops the rest: to lose none, Poll until none is
// pending.
class TickQueue {
 public:
  using Reply = absl::StatusOr<v1::TickResponse>;

  // At most `capacity` ticks may be pending.
  explicit TickQueue(SessionGroup group, size_t capacity = 8);

  // Takes `tick` and leaves it empty, ready for the next frame. If the queue is full, returns false
  // and leaves it as it is, so that the game can add to it and submit it later.
  [[nodiscard]] bool Submit(TickBuilder& tick);

  // The next reply, as from SessionGroup::Tick, if it has arrived.
  std::optional<Reply> Poll();

  // How many ticks were submitted whose replies Poll has not returned.
  size_t pending() const;

 private:
  void Send(const std::stop_token& stop);

  SessionGroup group_;  // Only the sender touches it.
  const size_t capacity_;

  mutable std::mutex mutex_;  // Never held during a call.
  std::condition_variable_any submitted_;
  std::queue<TickBuilder> ticks_;
  std::queue<Reply> replies_;
  size_t pending_ = 0;

  std::jthread sender_;  // Last, so that it stops first.
};

}  // namespace keiro
