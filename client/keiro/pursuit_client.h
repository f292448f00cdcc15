// Teams of chasers, and the arena. pursuit_service.proto describes each request.
//
//   keiro::v1::OpenPursuitRequest request;
//   request.set_map("dungeon");
//   request.mutable_rules()->set_chasers(2);
//   auto pursuit = keiro::PursuitClient(client).Open(request);
//   auto orders = pursuit->Tick(thief, {{guard}, {other_guard}});
//   guard = keiro::CellAt(orders->moves(), 0);
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <tuple>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "keiro/client.h"
#include "keiro/v1/pursuit_service.pb.h"

namespace keiro {

// As v1::Chaser.
struct Chaser {
  Cell cell;
  std::optional<Cell> came_from = std::nullopt;
  uint32_t frightened_ticks = 0;
  uint32_t away_ticks = 0;
};

// A handle on a pursuit, for one thread at a time. It may outlive its Client, and destroying it
// leaves the pursuit open.
//
// When a restart or a failover loses the pursuit, Tick opens another with the pills that are left,
// and carries on. The new team has yet to learn the target's habits. One from Attach cannot.
class Pursuit {
 public:
  // It changes when the pursuit is reopened.
  const std::string& id() const { return id_; }

  // Says where everyone is, and gets each chaser's next move. `pills` replace all that there were.
  absl::StatusOr<v1::TickPursuitResponse> Tick(Cell target, absl::Span<const Chaser> chasers,
                                               const v1::Pills* pills = nullptr);

  // Harmless if it is already gone.
  absl::Status Close() const;

 private:
  friend class PursuitClient;
  Pursuit(std::shared_ptr<const Connection> connection, std::string map, std::string id);

  absl::Status Reopen();

  std::shared_ptr<const Connection> connection_;
  std::string map_;
  std::string id_;
  std::optional<v1::OpenPursuitRequest> opening_;  // With the pills as they were last given,
  std::set<std::tuple<int, int, int>> visited_;    // and where the target has been since.
  v1::TickPursuitRequest last_;                    // The last tick that succeeded.
};

// A handle on an open game in the arena. It lives on one server, so after a restart its calls are
// NOT_FOUND. Copies are handles on the same game.
class ArenaGame {
 public:
  const v1::GameFrame& first_frame() const { return opened_.frame(); }

  // It is never sent again, since the ticks may have been played. After a failure, ask
  // `with_level`.
  absl::StatusOr<v1::StepGameResponse> Step(uint32_t ticks = 1,
                                            v1::Steer steer = v1::STEER_UNSPECIFIED,
                                            bool with_level = false) const;
  absl::Status Close() const;

 private:
  friend class PursuitClient;
  ArenaGame(std::shared_ptr<const Connection> connection, std::string route,
            v1::OpenGameResponse opened);

  std::shared_ptr<const Connection> connection_;
  std::string route_;  // Keeps its calls on one replica.
  v1::OpenGameResponse opened_;
};

// It shares a Client's connection, deadlines and retries. Thread-safe, and cheap to copy.
class PursuitClient {
 public:
  explicit PursuitClient(const Client& client) : connection_(client.connection()) {}

  absl::StatusOr<Pursuit> Open(const v1::OpenPursuitRequest& request) const;
  // A handle on a pursuit that was opened elsewhere. It makes no call.
  absl::StatusOr<Pursuit> Attach(const std::string& id) const;

  absl::StatusOr<ArenaGame> OpenGame(const v1::OpenGameRequest& request = {}) const;
  // Gives `watch` each message as it comes, until that returns false. It has no deadline.
  absl::Status PlayGames(const v1::PlayGamesRequest& request,
                         absl::FunctionRef<bool(const v1::PlayGamesResponse&)> watch) const;

 private:
  std::shared_ptr<const Connection> connection_;
};

}  // namespace keiro
