#include "server/rpc/pursuit_handlers.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <utility>

#include "server/grid/status_macros.h"
#include "server/pursuit/pursuit.h"
#include "server/rpc/cell_messages.h"
#include "server/rpc/profile_messages.h"
#include "server/rpc/pursuit_messages.h"
#include "server/rpc/session_messages.h"
#include "server/rpc/work.h"

namespace keiro::rpc {
namespace {

constexpr size_t kMostPursuits = 10'000;
constexpr int kRoundsUnwatched = 256;

// A search ends this long before its budget does, which leaves time to wake up and reply.
world::Clock::duration TimeToReply(world::Clock::duration budget) {
  return std::min<world::Clock::duration>(budget / 2, budget / 10 + std::chrono::milliseconds(1));
}

}  // namespace

struct PursuitHandlers::Open {
  static constexpr const char* kNoun = "pursuit";

  std::shared_ptr<world::LiveMap> map;
  grid::Overrides profile;
  Allowance allowance;
  pursuit::Pursuit pursuit;
};

PursuitHandlers::PursuitHandlers(world::World& world, Metrics& metrics)
    : ArenaHandlers(world, metrics),
      world_(world),
      rollouts_(metrics.Counters("keiro_pursuit_rollouts_total", "Rollouts played for pursuits.")
                    .Add({})),
      late_ticks_(metrics
                      .Counters("keiro_pursuit_late_ticks_total",
                                "Ticks of pursuits that took longer than their budget of time.")
                      .Add({})),
      unsearched_ticks_(
          metrics
              .Counters("keiro_pursuit_unsearched_ticks_total",
                        "Ticks of pursuits that were left no time to search, and moved by rule.")
              .Add({})),
      pursuits_(std::make_unique<world::Registry<world::Tenant<Open>>>(
          kMostPursuits, [&open = metrics.Gauge("keiro_pursuits", "Pursuits that are open.")](
                             size_t count) { open.Set(static_cast<double>(count)); })) {}

PursuitHandlers::~PursuitHandlers() = default;

absl::Status PursuitHandlers::Handle(Call /*call*/, const v1::OpenPursuitRequest& request,
                                     v1::OpenPursuitResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(map, world_.Use(request.map()));
  KEIRO_ASSIGN_OR_RETURN(profile, FromMessage(request.profile()));
  KEIRO_ASSIGN_OR_RETURN(rules, FromMessage(request.rules()));
  KEIRO_ASSIGN_OR_RETURN(tactics, FromMessage(request.tactics()));
  KEIRO_ASSIGN_OR_RETURN(allowance, AllowanceOf(request.tactics()));
  KEIRO_ASSIGN_OR_RETURN(pills, FromMessage(request.pills()));
  KEIRO_ASSIGN_OR_RETURN(idle, ToIdleTime(request.idle_seconds()));
  KEIRO_RETURN_IF_ERROR(pills.Check(map->shape()));
  pursuit::Pursuit::Options options = {
      .rules = rules, .tactics = tactics, .repeatable = !allowance.time.has_value()};
  if (request.rules().has_home()) {
    options.home = FromMessage(request.rules().home());
    KEIRO_RETURN_IF_ERROR(pursuit::CheckPlace(map->shape(), "`home`", *options.home));
  }
  // It also lays out the profile's view, which the first tick would otherwise wait for.
  KEIRO_RETURN_IF_ERROR(map->Read(profile).status());
  KEIRO_RETURN_IF_ERROR(search::Interrupt::Afford(pursuit::Pursuit::BytesFor(rules.chasers, pills),
                                                  search::Need::kLasting));
  KEIRO_RETURN_IF_ERROR(search::Interrupt::Reason());

  std::unique_ptr<Open> open(new Open{map, profile, allowance, {map->shape(), options, pills}});
  KEIRO_ASSIGN_OR_RETURN(id, pursuits_->Add(map->name(), std::make_shared<world::Tenant<Open>>(
                                                             std::move(open), idle, map)));
  response.set_pursuit(id);
  return absl::OkStatus();
}

absl::Status PursuitHandlers::Handle(Call call, const v1::TickPursuitRequest& request,
                                     v1::TickPursuitResponse& response) {
  const world::Clock::time_point begin = world::Clock::now();
  KEIRO_ASSIGN_OR_RETURN(tenant, pursuits_->Find(request.pursuit()));
  return tenant->Use([&](Open& open) { return Tick(call, begin, open, request, response); });
}

absl::Status PursuitHandlers::Tick(Call call, world::Clock::time_point begin, Open& open,
                                   const v1::TickPursuitRequest& request,
                                   v1::TickPursuitResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(sighting, FromMessage(request));
  KEIRO_RETURN_IF_ERROR(open.map->Refresh());
  open.map->Renew();
  const world::Version version = open.map->Latest();
  const absl::StatusOr<world::Snapshot> snapshot = open.map->Read(open.profile, version);
  if (!snapshot.ok()) {
    return world::RulesOn(version.map, open.profile).ok()
               ? snapshot.status()
               : world::StatusOf(Open::kNoun, world::Ending::kProfileGone);
  }

  const std::optional<world::Clock::duration> time = open.allowance.time;
  std::optional<world::ThinkingTime> thinking;
  if (time.has_value())
    thinking.emplace(seats_, call.work->cores(), begin + *time - TimeToReply(*time));
  const auto budget = [&](int played) {
    if (!thinking.has_value()) return open.allowance.rounds(played);
    if (played == 0) search::Interrupt::Pause();  // It thinks in a seat, and needs no turn.
    const bool more = thinking->IsLeft() && (played % kRoundsUnwatched != 0 || !call.abandoned());
    if (!more && played == 0) unsearched_ticks_.Increment();
    return more;
  };
  KEIRO_ASSIGN_OR_RETURN(orders,
                         open.pursuit.Tick(snapshot->view(), world_.searchers(), sighting, budget));
  thinking.reset();

  const grid::Shape& shape = open.map->shape();
  response.set_version(version.number);
  ToMessage(shape, orders.moves, *response.mutable_moves());
  if (orders.prediction.has_value())
    ToMessage(shape, orders.prediction->first, orders.prediction->second,
              *response.mutable_prediction());
  response.set_rollouts(orders.rollouts);
  rollouts_.Increment(orders.rollouts);
  if (time.has_value() && world::Clock::now() > begin + *time) late_ticks_.Increment();
  return absl::OkStatus();
}

absl::Status PursuitHandlers::Handle(Call /*call*/, const v1::ClosePursuitRequest& request,
                                     v1::ClosePursuitResponse& /*response*/) {
  pursuits_->Close(request.pursuit());
  return absl::OkStatus();
}

}  // namespace keiro::rpc
