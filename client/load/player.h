#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "client/load/answer.h"
#include "client/load/crowd.h"
#include "client/load/doors.h"
#include "client/load/options.h"
#include "client/load/pace.h"

namespace keiro::load {

// What the players of one run share.
struct Game {
  const std::string& map;
  const Options& options;
  const Trips& trips;
  Doors& doors;
};

// One client of a load test, which sends requests of every kind on a connection of its own. A
// stream or a group that fails is opened again at its next request. Not thread-safe.
class Player {
 public:
  // Its connection is a new one, made as that of `model` was.
  Player(const Client& model, Game game, uint64_t seed);

  // Connects and opens the sessions, so that the first requests are like any others.
  absl::Status Join();

  // Sends one request, and waits for its reply.
  absl::StatusOr<Reply> Send(Kind kind);

 private:
  absl::StatusOr<Reply> SendUnary(const Query& trip);
  absl::StatusOr<Reply> SendBatch();
  absl::StatusOr<Reply> SendOnStream();
  absl::StatusOr<Reply> SendTick();

  Game game_;
  Client client_;
  Random random_;
  std::optional<PathStream> stream_;
  Clock::time_point stream_opened_;
  std::optional<Crowd> crowd_;
};

}  // namespace keiro::load
