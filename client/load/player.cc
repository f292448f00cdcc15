#include "client/load/player.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/random/distributions.h"
#include "absl/strings/str_cat.h"

namespace keiro::load {
namespace {

// A stream has one deadline for all of its queries. It is used for only this long, so that each of
// them has about the timeout.
constexpr std::chrono::seconds kStreamUse{1};

constexpr double kLongestIdleSeconds = 86400;  // That the server allows a group.

}  // namespace

Player::Player(const Client& model, Game game, uint64_t seed)
    : game_(game), client_(model.address(), model.options()), random_(seed) {}

absl::Status Player::Join() {
  if (game_.options.mix.weights[kSession] == 0) return client_.GetMap(game_.map).status();
  const absl::Status status = SendTick().status();
  return {status.code(), absl::StrCat("cannot open the mix's sessions: ", status.message())};
}

absl::StatusOr<Reply> Player::Send(Kind kind) {
  switch (kind) {
    case kUnary:
      return SendUnary(game_.trips.AnyTrip(random_));
    case kBatch:
      return SendBatch();
    case kStream:
      return SendOnStream();
    case kSession:
      return SendTick();
    case kEdit:
      break;
  }
  if (absl::Status status = game_.doors.Edit(client_, client_.options().timeout); !status.ok())
    return status;
  return Reply{};
}

absl::StatusOr<Reply> Player::SendUnary(const Query& trip) {
  const auto response = client_.FindPath(game_.map, trip.start, trip.goal, game_.options.search);
  if (!response.ok()) return response.status();
  return Reply{1, {trip, response->path(), response->version()}};
}

absl::StatusOr<Reply> Player::SendBatch() {
  std::vector<Query> trips(game_.options.batch_size);
  for (Query& trip : trips) trip = game_.trips.AnyTrip(random_);
  const auto response = client_.FindPaths(game_.map, trips, game_.options.search);
  if (!response.ok()) return response.status();
  if (response->paths_size() != std::ssize(trips)) {
    return absl::InternalError("a batch did not have one answer for each query");
  }
  const int pick = absl::Uniform(random_, 0, response->paths_size());
  return Reply{trips.size(), {trips[pick], response->paths(pick), response->version()}};
}

absl::StatusOr<Reply> Player::SendOnStream() {
  if (!stream_ || Clock::now() - stream_opened_ > kStreamUse) {
    stream_opened_ = Clock::now();
    stream_ =
        client_.StreamPaths(game_.map, absl::FromChrono(kStreamUse) + client_.options().timeout);
  }
  const Query trip = game_.trips.AnyTrip(random_);
  stream_->Send(/*id=*/0, trip.start, trip.goal, game_.options.search);
  const absl::StatusOr<v1::StreamPathsResponse> response = stream_->Receive();
  if (!response.ok()) {
    stream_.reset();
    // The library never retries a stream, so a game would ask again by a call that it does retry.
    const bool retries = client_.options().retry_for > absl::ZeroDuration();
    if (retries && !absl::IsDeadlineExceeded(response.status())) return SendUnary(trip);
    return response.status();
  }
  return Reply{1, {trip, response->answer().path(), response->answer().version()}};
}

absl::StatusOr<Reply> Player::SendTick() {
  if (!crowd_) {
    // It outlasts the run however seldom it is ticked, and goes with the map.
    const double idle_seconds = std::min(game_.options.seconds + 300, kLongestIdleSeconds);
    absl::StatusOr<SessionGroup> group =
        client_.OpenGroup(game_.map, {.idle_seconds = static_cast<uint32_t>(idle_seconds)});
    if (!group.ok()) return group.status();
    crowd_.emplace(*std::move(group), game_.options.sessions, game_.trips);
  }
  absl::StatusOr<Reply> reply = crowd_->Tick(random_);
  if (!reply.ok()) crowd_.reset();
  return reply;
}

}  // namespace keiro::load
