#include "keiro/pursuit_client.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "keiro/connection.h"
#include "keiro/request_id.h"

namespace keiro {
namespace {

v1::Chaser ChaserMessage(const Chaser& chaser) {
  v1::Chaser message;
  *message.mutable_cell() = ToProto(chaser.cell);
  if (chaser.came_from) *message.mutable_came_from() = ToProto(*chaser.came_from);
  message.set_frightened_ticks(chaser.frightened_ticks);
  message.set_away_ticks(chaser.away_ticks);
  return message;
}

}  // namespace

Pursuit::Pursuit(std::shared_ptr<const Connection> connection, std::string map, std::string id)
    : connection_(std::move(connection)), map_(std::move(map)), id_(std::move(id)) {}

absl::StatusOr<v1::TickPursuitResponse> Pursuit::Tick(Cell target, absl::Span<const Chaser> chasers,
                                                      const v1::Pills* pills) {
  v1::TickPursuitRequest request;
  *request.mutable_target() = ToProto(target);
  for (const Chaser& chaser : chasers) *request.add_chasers() = ChaserMessage(chaser);
  if (pills != nullptr) *request.mutable_pills() = *pills;
  const auto send = [&] {
    request.set_pursuit(id_);
    return connection_->Call(&PursuitStub::TickPursuit, map_, request);
  };
  absl::StatusOr<v1::TickPursuitResponse> reply = send();
  if (!opening_.has_value()) return reply;
  if (Trailer(reply.status(), "keiro-pursuit") == "lost") {
    if (absl::Status status = Reopen(); !status.ok()) return status;
    reply = send();
  }
  if (!reply.ok()) return reply;
  if (pills != nullptr) {
    *opening_->mutable_pills() = *pills;
    visited_.clear();
  }
  if (opening_->has_pills()) visited_.emplace(target.x, target.y, target.z);
  last_ = std::move(request);
  last_.clear_pills();
  return reply;
}

absl::Status Pursuit::Reopen() {
  v1::OpenPursuitRequest request = *opening_;
  v1::Pills& pills = *request.mutable_pills();
  for (v1::Cells* cells : {pills.mutable_pills(), pills.mutable_power_pills()}) {
    for (const Cell cell : FromProto(std::exchange(*cells, {}))) {
      if (!visited_.contains({cell.x, cell.y, cell.z})) Pack(cell, *cells);
    }
  }
  const auto opened = connection_->Call(&PursuitStub::OpenPursuit, map_, request);
  if (!opened.ok()) return opened.status();
  id_ = opened->pursuit();
  if (last_.has_target()) {
    // It tells the new team which way everyone is heading. An edit may have made it impossible.
    last_.set_pursuit(id_);
    connection_->Call(&PursuitStub::TickPursuit, map_, last_).IgnoreError();
  }
  return absl::OkStatus();
}

absl::Status Pursuit::Close() const {
  v1::ClosePursuitRequest request;
  request.set_pursuit(id_);
  return connection_->Call(&PursuitStub::ClosePursuit, map_, request).status();
}

ArenaGame::ArenaGame(std::shared_ptr<const Connection> connection, std::string route,
                     v1::OpenGameResponse opened)
    : connection_(std::move(connection)), route_(std::move(route)), opened_(std::move(opened)) {}

absl::StatusOr<v1::StepGameResponse> ArenaGame::Step(uint32_t ticks, v1::Steer steer,
                                                     bool with_level) const {
  v1::StepGameRequest request;
  request.set_game(opened_.game());
  request.set_ticks(ticks);
  request.set_steer(steer);
  request.set_with_level(with_level);
  return connection_->CallOnce(&PursuitStub::StepGame, route_, request,
                               absl::Now() + connection_->options().timeout);
}

absl::Status ArenaGame::Close() const {
  v1::CloseGameRequest request;
  request.set_game(opened_.game());
  return connection_->Call(&PursuitStub::CloseGame, route_, request).status();
}

absl::StatusOr<Pursuit> PursuitClient::Open(const v1::OpenPursuitRequest& request) const {
  const auto opened = connection_->Call(&PursuitStub::OpenPursuit, request.map(), request);
  if (!opened.ok()) return opened.status();
  Pursuit pursuit(connection_, request.map(), opened->pursuit());
  pursuit.opening_ = request;
  return pursuit;
}

absl::StatusOr<Pursuit> PursuitClient::Attach(const std::string& id) const {
  const absl::StatusOr<std::string> map = MapOfId("pursuit", id);
  if (!map.ok()) return map.status();
  return Pursuit(connection_, *map, id);
}

absl::StatusOr<ArenaGame> PursuitClient::OpenGame(const v1::OpenGameRequest& request) const {
  std::string route = request.setup().map().empty() ? NewRequestId() : request.setup().map();
  auto opened = connection_->Call(&PursuitStub::OpenGame, route, request);
  if (!opened.ok()) return opened.status();
  return ArenaGame(connection_, std::move(route), *std::move(opened));
}

absl::Status PursuitClient::PlayGames(
    const v1::PlayGamesRequest& request,
    absl::FunctionRef<bool(const v1::PlayGamesResponse&)> watch) const {
  return connection_->ReadStream(&PursuitStub::PlayGames, request.setup().map(), request, watch);
}

}  // namespace keiro
