#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "server/pursuit/pursuit.h"
#include "server/world/clock.h"
#include "server/world/live_map.h"
#include "server/world/pursuit_time.h"
#include "server/world/tenant.h"

namespace keiro::world {

// What a tick may spend: the time if there is one, and otherwise the rounds.
struct Allowance {
  pursuit::Rounds rounds;
  std::optional<Clock::duration> time;
};

// A team of chasers on a map that is being edited. Each tick plans on the latest version.
// Thread-safe.
class LivePursuit final : public Tenant {
 public:
  static constexpr const char* kNoun = "pursuit";

  struct Options {
    grid::Overrides profile;
    Allowance allowance;
    Clock::duration idle;
  };

  // What a tick may know of its call.
  struct Call {
    Clock::time_point began;
    int cores;  // That the server computes on.
    absl::FunctionRef<bool()> abandoned;
  };

  struct Outcome {
    uint64_t version = 0;
    pursuit::Pursuit::Orders orders;
    bool unsearched = false;  // It was left no time to search, and moved by rule.
    bool late = false;
  };

  LivePursuit(const std::shared_ptr<LiveMap>& home, std::unique_ptr<pursuit::Pursuit> team,
              Options options, ThinkingSeats& seats, pursuit::Pursuit::Searchers& searchers);

  const grid::Shape& shape() const { return shape_; }

  // If it fails, nothing has changed.
  absl::StatusOr<Outcome> Tick(const pursuit::Sighting& sighting, const Call& call);

 private:
  void Vacate() override { team_.reset(); }
  absl::Status Plan(const pursuit::Sighting& sighting, const Call& call, Outcome& outcome);

  const grid::Shape shape_;
  const Options options_;
  ThinkingSeats& seats_;
  pursuit::Pursuit::Searchers& searchers_;
  std::unique_ptr<pursuit::Pursuit> team_;
};

}  // namespace keiro::world
