#include "server/rpc/pursuit_messages.h"

#include <chrono>

#include "absl/strings/str_format.h"
#include "server/grid/status_macros.h"
#include "server/rpc/api_enums.h"
#include "server/rpc/cell_messages.h"

namespace keiro::rpc {
namespace {

constexpr uint32_t kMostRollouts = 1'000'000;
constexpr uint32_t kLongestHistory = 4096;
constexpr uint32_t kLongestTimer = 10'000;
constexpr uint32_t kFurthestCatch = 16;
constexpr int kMostPills = 100'000;
constexpr double kSlowest = 0.01;

static_assert(ToApi<v1::Team>(pursuit::TeamKind::kRandom) == v1::Team_MAX);

}  // namespace

absl::StatusOr<pursuit::Tactics> FromMessage(const v1::Tactics& message) {
  pursuit::Tactics tactics = {.seed = message.seed(),
                              .think_ahead = message.think_ahead(),
                              .prediction = !message.without_prediction(),
                              .sharing = !message.without_sharing()};
  KEIRO_ASSIGN_OR_RETURN(team, FromApi("team", message.team(), tactics.team));
  tactics.team = team;
  KEIRO_RETURN_IF_ERROR(TakeCount("history", message.history(), kLongestHistory, tactics.history));
  return tactics;
}

absl::StatusOr<world::Allowance> AllowanceOf(const v1::Tactics& message) {
  world::Allowance allowance;
  if (message.has_rollouts()) {
    KEIRO_RETURN_IF_ERROR(CheckBetween("rollouts", message.rollouts(), 1, kMostRollouts));
    allowance.rounds.most = static_cast<int>(message.rollouts());
  }
  if (message.has_millis()) {
    KEIRO_RETURN_IF_ERROR(CheckBetween("millis", message.millis(), 1, 1000));
    allowance.time = std::chrono::duration_cast<world::Clock::duration>(
        std::chrono::duration<double, std::milli>(message.millis()));
  }
  return allowance;
}

absl::StatusOr<pursuit::Rules> FromMessage(const v1::PursuitRules& message) {
  pursuit::Rules rules = {.turning_back = !message.no_turning_back()};
  KEIRO_RETURN_IF_ERROR(
      TakeCount("chasers", message.chasers(), pursuit::kMostChasers, rules.chasers));
  KEIRO_RETURN_IF_ERROR(TakeCount("frightened_ticks", message.frightened_ticks(), kLongestTimer,
                                  rules.frightened_ticks));
  KEIRO_RETURN_IF_ERROR(
      TakeCount("away_ticks", message.away_ticks(), kLongestTimer, rules.away_ticks));
  KEIRO_RETURN_IF_ERROR(CheckRange("catch_distance", message.catch_distance(), 0, kFurthestCatch));
  if (message.has_catch_distance())
    rules.catch_distance = static_cast<int>(message.catch_distance());

  if (message.speeds_size() > 1 && message.speeds_size() != rules.chasers) {
    return absl::InvalidArgumentError(
        absl::StrFormat("there are %d `speeds` for %d chasers; give one for each, or one for all",
                        message.speeds_size(), rules.chasers));
  }
  for (int i = 0; i < rules.chasers && !message.speeds().empty(); ++i) {
    const double speed = message.speeds(i % message.speeds_size());
    KEIRO_RETURN_IF_ERROR(CheckBetween("speeds", speed, kSlowest, 1));
    rules.speeds[i] = pursuit::Speed(speed);
  }
  if (message.target_speed() != 0) {
    KEIRO_RETURN_IF_ERROR(CheckBetween("target_speed", message.target_speed(), kSlowest, 1));
    rules.target_speed = pursuit::Speed(message.target_speed());
  }
  if (message.frightened_share() != 0) {
    KEIRO_RETURN_IF_ERROR(
        CheckBetween("frightened_share", message.frightened_share(), kSlowest, 1));
    rules.frightened_share = message.frightened_share();
  }
  return rules;
}

absl::StatusOr<pursuit::PillCells> FromMessage(const v1::Pills& message) {
  KEIRO_ASSIGN_OR_RETURN(pills, ToVoxels("pills", message.pills(), kMostPills));
  KEIRO_ASSIGN_OR_RETURN(power_pills,
                         ToVoxels("power_pills", message.power_pills(), pursuit::kMostPowerPills));
  return pursuit::PillCells{std::move(pills), std::move(power_pills)};
}

absl::StatusOr<pursuit::Sighting> FromMessage(const v1::TickPursuitRequest& message) {
  if (!message.has_target()) return absl::InvalidArgumentError("a tick needs the `target`");
  KEIRO_RETURN_IF_ERROR(CheckRange("chasers", message.chasers_size(), 1, pursuit::kMostChasers));
  pursuit::Sighting sighting = {FromMessage(message.target()), {}};
  for (const v1::Chaser& seen : message.chasers()) {
    if (!seen.has_cell())
      return absl::InvalidArgumentError(
          absl::StrFormat("chaser %d needs a `cell`", sighting.chasers.size()));
    pursuit::Sighting::Chaser chaser = {FromMessage(seen.cell())};
    if (seen.has_came_from()) chaser.came_from = FromMessage(seen.came_from());
    KEIRO_RETURN_IF_ERROR(
        TakeCount("frightened_ticks", seen.frightened_ticks(), kLongestTimer, chaser.frightened));
    KEIRO_RETURN_IF_ERROR(TakeCount("away_ticks", seen.away_ticks(), kLongestTimer, chaser.away));
    sighting.chasers.push_back(chaser);
  }
  if (message.has_pills()) {
    KEIRO_ASSIGN_OR_RETURN(pills, FromMessage(message.pills()));
    sighting.pills = std::move(pills);
  }
  return sighting;
}

void ToMessage(const grid::Shape& shape, grid::Cell junction, grid::Cell next,
               v1::Prediction& message) {
  ToMessage(shape.VoxelOf(junction), *message.mutable_junction());
  ToMessage(shape.VoxelOf(next), *message.mutable_next());
}

}  // namespace keiro::rpc
