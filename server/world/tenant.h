#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "server/world/clock.h"
#include "server/world/ending.h"
#include "server/world/live_map.h"

namespace keiro::world {

// Something that a caller has opened: a group, an explorer, a pursuit or a game. It lasts until it
// is closed, lies idle for too long, or loses its map. Calls take turns at it. Thread-safe.
class Tenant {
 public:
  virtual ~Tenant() = default;

  // Why it is gone, if it is. One that has been idle too long, or has lost its map, ends now. It
  // does not wait.
  std::optional<Ending> CheckEnding();

  void Close();

 protected:
  // `noun` names its kind in errors. `map` is null if it needs none.
  Tenant(const char* noun, Clock::duration idle, std::shared_ptr<LiveMap> map)
      : noun_(noun), idle_(idle), map_(std::move(map)) {}

  // Runs `call` under the lock, unless it has ended.
  absl::Status Serve(absl::FunctionRef<absl::Status()> call);

  std::unique_lock<std::mutex> Lock() { return std::unique_lock(mutex_); }

  // The rest need the lock.
  absl::Status CheckOpen();  // As CheckEnding, with the error for a caller.
  absl::Status Enter();      // The same, and it counts as used.
  void Touch() { last_used_ = Clock::now(); }
  void End(Ending ending);  // The first ending stands.
  bool ended() const { return ending_.has_value(); }
  const std::shared_ptr<LiveMap>& map() const { return map_; }  // Null once it has ended.

 private:
  // Frees what it holds, as it ends.
  virtual void Vacate() = 0;
  // One that is watched is never idle.
  virtual bool IsWatched() const { return false; }

  const char* const noun_;
  const Clock::duration idle_;
  std::mutex mutex_;
  std::optional<Ending> ending_;
  std::shared_ptr<LiveMap> map_;
  Clock::time_point last_used_ = Clock::now();
};

// A tenant that is nothing but one of the engine's objects, and needs no map.
template <typename State>
class TenantOf final : public Tenant {
 public:
  static constexpr const char* kNoun = State::kNoun;

  TenantOf(std::unique_ptr<State> state, Clock::duration idle)
      : Tenant(kNoun, idle, nullptr), state_(std::move(state)) {}

  absl::Status Use(absl::FunctionRef<void(State&)> use) {
    return Serve([&] {
      use(*state_);
      return absl::OkStatus();
    });
  }

 private:
  void Vacate() override { state_.reset(); }

  std::unique_ptr<State> state_;
};

}  // namespace keiro::world
