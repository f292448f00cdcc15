#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "server/world/background.h"
#include "server/world/ending.h"
#include "server/world/live_map.h"

namespace keiro::world {

// A Registry's item that holds one caller's State, until it is closed, lies idle for too long, or
// loses its map. Calls take turns at the state. Thread-safe.
template <typename State>
class Tenant {
 public:
  static constexpr const char* kNoun = State::kNoun;

  // `map` may be null, for a state that needs none.
  Tenant(std::unique_ptr<State> state, Clock::duration idle, std::shared_ptr<LiveMap> map = nullptr)
      : idle_(idle), state_(std::move(state)), map_(std::move(map)) {}

  absl::Status Use(absl::FunctionRef<absl::Status(State&)> use) {
    const std::lock_guard lock(mutex_);
    NoticeEnding();
    if (ending_.has_value()) return StatusOf(kNoun, *ending_);
    absl::Status status = use(*state_);
    last_used_ = Clock::now();
    return status;
  }

  std::optional<Ending> CheckEnding() {
    const std::unique_lock lock(mutex_, std::try_to_lock);  // One that is busy is not idle.
    if (!lock.owns_lock()) return std::nullopt;
    NoticeEnding();
    return ending_;
  }

  void Close() {
    const std::lock_guard lock(mutex_);
    End(Ending::kClosed);
  }

 private:
  void NoticeEnding() {
    if (map_ != nullptr && map_->retired()) End(Ending::kMapDeleted);
    if (Clock::now() - last_used_ > idle_) End(Ending::kExpired);
  }

  void End(Ending ending) {
    ending_ = ending_.value_or(ending);
    state_.reset();
    map_.reset();
  }

  const Clock::duration idle_;
  std::mutex mutex_;
  std::optional<Ending> ending_;
  std::unique_ptr<State> state_;  // These two are dropped when it ends.
  std::shared_ptr<LiveMap> map_;
  Clock::time_point last_used_ = Clock::now();
};

}  // namespace keiro::world
