#include "client/load/crowd.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace keiro::load {
namespace {

constexpr double kRetargetChance = 0.02;
constexpr size_t kOpensPerTick = 1000;

}  // namespace

Crowd::Crowd(Client client, std::string map, GroupOptions options, size_t size, const Trips& trips,
             const Editor& editor)
    : client_(std::move(client)),
      map_(std::move(map)),
      options_(std::move(options)),
      trips_(trips),
      editor_(editor),
      units_(size) {}

absl::Status Crowd::Open(Random& random) {
  absl::StatusOr<SessionGroup> group = client_.OpenGroup(map_, options_);
  if (!group.ok()) return group.status();
  units_.assign(units_.size(), {});
  for (size_t id = 0; id < units_.size();) {
    TickBuilder tick;
    for (size_t i = 0; i < kOpensPerTick && id < units_.size(); ++i) Move(id++, tick, random);
    if (absl::Status status = Send(*group, tick).status(); !status.ok()) return status;
  }
  group_ = *std::move(group);
  return absl::OkStatus();
}

absl::StatusOr<Reply> Crowd::Tick(size_t moves, Random& random) {
  if (!group_) {
    if (absl::Status status = Open(random); !status.ok()) return status;
  }
  TickBuilder tick;
  for (size_t i = 0; i < moves; ++i) Move(next_++ % units_.size(), tick, random);
  const uint64_t acknowledged = editor_.version();
  const absl::StatusOr<v1::TickResponse> response = Send(group_.value(), tick);
  if (!response.ok()) {
    group_.reset();
    return response.status();
  }

  const auto& [trip, itinerary, walked] = PickToCheck(random);
  Answer answer = {trip.start, {trip.goal}, walked ? itinerary.Rest() : itinerary.path()};
  if (walked) answer.whole_cost = itinerary.path().cost();
  Reply reply = editor_.Review(acknowledged, response->version(), std::move(answer), trips_.size());
  reply.paths = response->sessions_size();
  return reply;
}

// An edit matters to so few units that an even sample would seldom hold one.
const Crowd::Unit& Crowd::PickToCheck(Random& random) const {
  if (absl::Bernoulli(random, 0.5)) return units_[absl::Uniform<size_t>(random, 0, units_.size())];
  const Rectangle edited = editor_.LastEdited();
  return *std::ranges::min_element(units_, {}, [&](const Unit& unit) {
    const auto [x, y, z] = unit.trip.goal;
    return std::pair(z != edited.z, std::abs(x - edited.x) + std::abs(y - edited.y));
  });
}

void Crowd::Move(size_t id, TickBuilder& tick, Random& random) {
  auto& [trip, itinerary, walked] = units_[id];
  if (itinerary.path().status() != v1::PATH_STATUS_FOUND) {
    trip = trips_.AnyTrip(random);
    tick.Open(id, trip.start, trip.goal);
    return;
  }
  const bool retargets = absl::Bernoulli(random, kRetargetChance);
  if (const std::optional<Cell> next = retargets ? std::nullopt : itinerary.Advance()) {
    trip.start = *next;
    walked = true;
    tick.MoveStart(id, trip.start);
  } else {
    trip.goal = trips_.GoalFrom(trip.start, random);
    tick.MoveGoal(id, trip.goal);
  }
}

absl::StatusOr<v1::TickResponse> Crowd::Send(SessionGroup& group, TickBuilder& tick) {
  absl::StatusOr<v1::TickResponse> response = group.Tick(tick.OmitAdvances());
  if (!response.ok()) return response;
  for (v1::Session& session : *response->mutable_sessions()) {
    if (session.id() >= units_.size())
      return absl::InternalError("a tick reported a session that was never opened");
    Unit& unit = units_[session.id()];
    unit.itinerary = Itinerary(std::move(*session.mutable_path()));
    unit.walked = false;
  }
  return response;
}

}  // namespace keiro::load
