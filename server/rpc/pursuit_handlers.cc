#include "server/rpc/pursuit_handlers.h"

#include <memory>
#include <utility>

#include "server/grid/status_macros.h"
#include "server/rpc/cell_messages.h"
#include "server/rpc/profile_messages.h"
#include "server/rpc/pursuit_messages.h"
#include "server/rpc/work.h"
#include "server/world/live_pursuit.h"

namespace keiro::rpc {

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

  auto live = std::make_shared<world::LivePursuit>(
      map, std::make_unique<pursuit::Pursuit>(map->shape(), options, pills),
      world::LivePursuit::Options{profile, allowance, idle}, world_.seats(), world_.searchers());
  KEIRO_ASSIGN_OR_RETURN(id, world_.pursuits().Add(map->name(), std::move(live)));
  response.set_pursuit(id);
  return absl::OkStatus();
}

absl::Status PursuitHandlers::Handle(Call call, const v1::TickPursuitRequest& request,
                                     v1::TickPursuitResponse& response) {
  const world::Clock::time_point began = world::Clock::now();
  KEIRO_ASSIGN_OR_RETURN(live, world_.pursuits().Find(request.pursuit()));
  KEIRO_ASSIGN_OR_RETURN(sighting, FromMessage(request));
  KEIRO_ASSIGN_OR_RETURN(outcome,
                         live->Tick(sighting, {began, call.work->cores(), call.abandoned}));
  const pursuit::Pursuit::Orders& orders = outcome.orders;
  metrics_.RecordPursuitTick(orders.rollouts, outcome.unsearched, outcome.late);
  response.set_version(outcome.version);
  ToMessage(live->shape(), orders.moves, *response.mutable_moves());
  if (const auto& turn = orders.prediction)
    ToMessage(live->shape(), turn->first, turn->second, *response.mutable_prediction());
  response.set_rollouts(orders.rollouts);
  return absl::OkStatus();
}

absl::Status PursuitHandlers::Handle(Call /*call*/, const v1::ClosePursuitRequest& request,
                                     v1::ClosePursuitResponse& /*response*/) {
  world_.pursuits().Close(request.pursuit());
  return absl::OkStatus();
}

}  // namespace keiro::rpc
