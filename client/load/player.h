#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "client/load/crowd.h"
#include "client/load/editor.h"
#include "client/load/mix.h"
#include "client/load/pace.h"

namespace keiro::load {

// One client of a mix, which sends requests of every kind on a connection of its own. A stream or a
// group that fails is opened again at its next request. Not thread-safe.
class Player {
 public:
  // Its connection is a new one, made as that of `model` was. The test will take `seconds`.
  // `trips` and `editor` must outlive it.
  Player(const Client& model, const std::string& map, const MixOptions& options, double seconds,
         const Trips& trips, Editor& editor, uint64_t seed);

  // Connects and opens the sessions, so that the first requests are like any others.
  absl::Status Join();

  // Sends one request, and waits for its reply.
  absl::StatusOr<Reply> Send(Kind kind);

 private:
  absl::StatusOr<Reply> SendUnary(const Query& trip);
  absl::StatusOr<Reply> SendBatch();
  absl::StatusOr<Reply> SendOnStream();
  Reply Review(const Query& trip, const v1::Path& path, uint64_t version) const;

  Client client_;
  std::string map_;
  MixOptions options_;
  const Trips& trips_;
  Editor& editor_;
  Random random_;
  uint64_t acknowledged_ = 0;  // When the request in flight was sent.
  std::optional<PathStream> stream_;
  Clock::time_point stream_opened_;
  Crowd crowd_;
};

}  // namespace keiro::load
