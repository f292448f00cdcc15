#include "client/load/crowd.h"

#include <utility>

#include "absl/random/distributions.h"

namespace keiro::load {
namespace {

constexpr double kRetargetChance = 0.02;

}  // namespace

Crowd::Crowd(SessionGroup group, size_t size, const Trips& trips)
    : group_(std::move(group)), units_(size), trips_(trips) {}

absl::StatusOr<Reply> Crowd::Tick(Random& random) {
  TickBuilder tick;
  for (size_t id = 0; id < units_.size(); ++id) {
    Query& trip = units_[id].trip;
    const std::vector<Cell> waypoints = Waypoints(units_[id].path);
    if (waypoints.size() < 2) {
      trip = trips_.AnyTrip(random);
      tick.Open(id, trip.start, trip.goal);
    } else if (absl::Bernoulli(random, kRetargetChance)) {
      trip.goal = trips_.GoalFrom(trip.start, random);
      tick.MoveGoal(id, trip.goal);
    } else {
      trip.start = StepTowards(trip.start, waypoints[1]);
      tick.MoveStart(id, trip.start);
    }
  }
  absl::StatusOr<v1::TickResponse> response = group_.Tick(tick);
  if (!response.ok()) return response.status();
  for (v1::Session& session : *response->mutable_sessions()) {
    if (session.id() >= units_.size())
      return absl::InternalError("a tick reported a session that was never opened");
    units_[session.id()].path = std::move(*session.mutable_path());
  }
  const Unit& unit = units_[absl::Uniform<size_t>(random, 0, units_.size())];
  return Reply{static_cast<uint64_t>(response->sessions_size()),
               {unit.trip, unit.path, response->version()}};
}

}  // namespace keiro::load
