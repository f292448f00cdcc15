#include "server/world/live_pursuit.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "server/grid/status_macros.h"
#include "server/search/interrupt.h"

namespace keiro::world {
namespace {

constexpr int kRoundsUnwatched = 256;

// A search ends this long before its budget does, which leaves time to wake up and reply.
Clock::duration TimeToReply(Clock::duration budget) {
  return std::min<Clock::duration>(budget / 2, budget / 10 + std::chrono::milliseconds(1));
}

}  // namespace

LivePursuit::LivePursuit(const std::shared_ptr<LiveMap>& home,
                         std::unique_ptr<pursuit::Pursuit> team, Options options,
                         ThinkingSeats& seats, pursuit::Pursuit::Searchers& searchers)
    : Tenant(kNoun, options.idle, home),
      shape_(home->shape()),
      options_(std::move(options)),
      seats_(seats),
      searchers_(searchers),
      team_(std::move(team)) {}

absl::StatusOr<LivePursuit::Outcome> LivePursuit::Tick(const pursuit::Sighting& sighting,
                                                       const Call& call) {
  Outcome outcome;
  KEIRO_RETURN_IF_ERROR(Serve([&] { return Plan(sighting, call, outcome); }));
  return outcome;
}

absl::Status LivePursuit::Plan(const pursuit::Sighting& sighting, const Call& call,
                               Outcome& outcome) {
  KEIRO_RETURN_IF_ERROR(map()->Refresh());
  map()->Renew();
  const absl::StatusOr<Snapshot> snapshot = map()->Read(options_.profile);
  if (!snapshot.ok()) return StatusOf(kNoun, Ending::kProfileGone);

  const std::optional<Clock::duration> time = options_.allowance.time;
  std::optional<ThinkingTime> thinking;
  if (time.has_value())
    thinking.emplace(seats_, call.cores, call.began + *time - TimeToReply(*time));
  const auto budget = [&](int played) {
    if (!thinking.has_value()) return options_.allowance.rounds(played);
    if (played == 0) search::Interrupt::Pause();  // It thinks in a seat, and needs no turn.
    const bool more = thinking->IsLeft() && (played % kRoundsUnwatched != 0 || !call.abandoned());
    if (!more && played == 0) outcome.unsearched = true;
    return more;
  };
  KEIRO_ASSIGN_OR_RETURN(orders, team_->Tick(snapshot->view(), searchers_, sighting, budget));
  outcome.version = snapshot->version();
  outcome.orders = std::move(orders);
  outcome.late = time.has_value() && Clock::now() > call.began + *time;
  return absl::OkStatus();
}

}  // namespace keiro::world
