#include "server/rpc/arena_handlers.h"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "server/grid/status_macros.h"
#include "server/pursuit/match.h"
#include "server/pursuit/own_levels.h"
#include "server/rpc/arena_messages.h"
#include "server/rpc/fields.h"
#include "server/rpc/pursuit_messages.h"
#include "server/search/interrupt.h"

namespace keiro::rpc {
namespace {

constexpr uint32_t kMostTicksAStep = 1000;
constexpr uint32_t kMostGamesACall = 100'000;
constexpr int kFramesAMessage = 32;

using Venues = std::vector<std::shared_ptr<pursuit::Venue>>;

// Claims the memory for one game at a time. That of given levels is claimed as they are laid out.
absl::Status AffordGame(const v1::GameSetup& message, const pursuit::Setup& setup) {
  const size_t patch = message.map().empty() ? 0 : pursuit::Ground::kMostBytes;
  return search::Interrupt::Afford(pursuit::Team::BytesFor(setup.chasers) + patch,
                                   search::Need::kLasting);
}

// Where the game of `setup` is played.
absl::StatusOr<Venues> VenuesOf(world::World& world, const v1::GameSetup& message,
                                const pursuit::Setup& setup) {
  if (!message.map().empty()) {
    KEIRO_ASSIGN_OR_RETURN(map, world.Use(message.map()));
    KEIRO_ASSIGN_OR_RETURN(venue, pursuit::Venue::CutFrom(map->Read().view().board(), map->name(),
                                                          setup.tactics.seed));
    return Venues{venue};
  }
  std::vector<pursuit::Level> levels;
  for (const v1::Level& given : message.levels()) {
    KEIRO_ASSIGN_OR_RETURN(level, FromMessage(given));
    levels.push_back(std::move(level));
  }
  if (levels.empty()) levels = pursuit::OwnLevels(setup.kind);
  Venues venues;
  for (pursuit::Level& level : levels) {
    if (search::Interrupt::Poll(std::ssize(level.cells))) return search::Interrupt::Reason();
    KEIRO_ASSIGN_OR_RETURN(venue, pursuit::Venue::Of(std::move(level), setup.kind));
    venues.push_back(std::move(venue));
  }
  return venues;
}

absl::Status PlayOut(pursuit::Match& match, bool with_frames, Sender<v1::PlayGamesResponse> send) {
  v1::PlayGamesResponse news;
  for (;; match.Tick()) {
    KEIRO_RETURN_IF_ERROR(search::Interrupt::Reason());
    if (with_frames) ToMessage(match, false, *news.add_frames());
    if (match.over()) ToMessage(match, *news.mutable_result());
    if (!match.over() && news.frames_size() < kFramesAMessage) continue;
    if (!send(news)) return absl::CancelledError();
    if (match.over()) return absl::OkStatus();
    news.Clear();
  }
}

}  // namespace

absl::Status ArenaHandlers::Handle(Call /*call*/, const v1::OpenGameRequest& request,
                                   v1::OpenGameResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(setup, FromMessage(request.setup()));
  KEIRO_ASSIGN_OR_RETURN(idle, ToIdleTime(request.idle_seconds()));
  KEIRO_RETURN_IF_ERROR(AffordGame(request.setup(), setup));
  KEIRO_ASSIGN_OR_RETURN(venues, VenuesOf(world_, request.setup(), setup));
  auto game = std::make_unique<pursuit::Match>(setup, std::move(venues));
  ToMessage(*game, true, *response.mutable_frame());
  KEIRO_RETURN_IF_ERROR(search::Interrupt::Reason());
  KEIRO_ASSIGN_OR_RETURN(
      id, world_.games().Add(request.setup().map(),
                             std::make_shared<world::LiveGame>(std::move(game), idle)));
  response.set_game(id);
  return absl::OkStatus();
}

absl::Status ArenaHandlers::Handle(Call /*call*/, const v1::StepGameRequest& request,
                                   v1::StepGameResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(tenant, world_.games().Find(request.game()));
  KEIRO_RETURN_IF_ERROR(CheckRange("ticks", request.ticks(), 1, kMostTicksAStep));
  KEIRO_ASSIGN_OR_RETURN(steer, FromMessage(request.steer()));
  return tenant->Use([&](pursuit::Match& game) {
    do {
      game.Tick(steer);
      const bool with_level = request.with_level() && response.frames().empty();
      ToMessage(game, with_level, *response.add_frames());
    } while (response.frames_size() < static_cast<int>(request.ticks()) && !game.over() &&
             !search::Interrupt::Raised());
  });
}

absl::Status ArenaHandlers::Handle(Call /*call*/, const v1::CloseGameRequest& request,
                                   v1::CloseGameResponse& /*response*/) {
  world_.games().Close(request.game());
  return absl::OkStatus();
}

absl::Status ArenaHandlers::Handle(Call /*call*/, const v1::PlayGamesRequest& request,
                                   Sender<v1::PlayGamesResponse> send) {
  KEIRO_ASSIGN_OR_RETURN(setup, FromMessage(request.setup()));
  KEIRO_RETURN_IF_ERROR(CheckRange("games", request.games(), 1, kMostGamesACall));
  KEIRO_RETURN_IF_ERROR(AffordGame(request.setup(), setup));
  Venues venues;
  for (uint32_t game = 0; game < std::max(request.games(), 1U); ++game, ++setup.tactics.seed) {
    if (game == 0 || !request.setup().map().empty()) {
      venues.clear();
      KEIRO_ASSIGN_OR_RETURN(fresh, VenuesOf(world_, request.setup(), setup));
      venues = std::move(fresh);
    }
    pursuit::Match match(setup, venues);
    KEIRO_RETURN_IF_ERROR(PlayOut(match, request.frames(), send));
  }
  return absl::OkStatus();
}

}  // namespace keiro::rpc
