#include "client/load/player.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"

namespace keiro::load {
namespace {

// A stream has one deadline for all of its queries. It is used for only this long, so that each of
// them has about the timeout.
constexpr std::chrono::seconds kStreamUse{1};

// The group outlasts the run however seldom it is ticked, and goes with the map.
GroupOptions Outlasting(double seconds) {
  constexpr double kLongestIdleSeconds = 86400;  // That the server allows.
  return {.idle_seconds = static_cast<uint32_t>(std::min(seconds + 300, kLongestIdleSeconds))};
}

}  // namespace

Player::Player(const Client& model, const std::string& map, const MixOptions& options,
               double seconds, const Trips& trips, Editor& editor, uint64_t seed)
    : client_(model.address(), model.options()),
      map_(map),
      options_(options),
      trips_(trips),
      editor_(editor),
      random_(seed),
      crowd_(client_, map, Outlasting(seconds), options.sessions, trips, editor) {}

absl::Status Player::Join() {
  if (options_.mix.weights[kSession] == 0) return client_.GetMap(map_).status();
  const absl::Status status = crowd_.Open(random_);
  return {status.code(), absl::StrCat("cannot open the mix's sessions: ", status.message())};
}

absl::StatusOr<Reply> Player::Send(Kind kind) {
  acknowledged_ = editor_.version();
  switch (kind) {
    case kUnary:
      return SendUnary(trips_.AnyTrip(random_));
    case kBatch:
      return SendBatch();
    case kStream:
      return SendOnStream();
    case kSession:
      return crowd_.Tick(options_.sessions, random_);
    case kEdit:
      break;
  }
  return editor_.Edit(client_);
}

absl::StatusOr<Reply> Player::SendUnary(const Query& trip) {
  const auto response = client_.FindPath(map_, trip.start, trip.goal, options_.search);
  if (!response.ok()) return response.status();
  return Review(trip, response->path(), response->version());
}

absl::StatusOr<Reply> Player::SendBatch() {
  std::vector<Query> trips(options_.batch_size);
  for (Query& trip : trips) trip = trips_.AnyTrip(random_);
  const auto response = client_.FindPaths(map_, trips, options_.search);
  if (!response.ok()) return response.status();
  if (response->paths_size() != std::ssize(trips))
    return Reply{.fault = "a batch did not have one answer for each query"};
  const int pick = Between(random_, 0, response->paths_size() - 1);
  Reply reply = Review(trips[pick], response->paths(pick), response->version());
  reply.paths = trips.size();
  return reply;
}

absl::StatusOr<Reply> Player::SendOnStream() {
  if (!stream_ || Clock::now() - stream_opened_ > kStreamUse) {
    stream_opened_ = Clock::now();
    stream_ = client_.StreamPaths(map_, absl::FromChrono(kStreamUse) + client_.options().timeout);
  }
  const Query trip = trips_.AnyTrip(random_);
  stream_->Send(/*id=*/0, trip.start, trip.goal, options_.search);
  const absl::StatusOr<v1::StreamPathsResponse> response = stream_->Receive();
  if (!response.ok()) {
    stream_.reset();
    // The library never retries a stream, so a game would ask again by a call that it does retry.
    const bool retries = client_.options().retry_for > absl::ZeroDuration();
    if (retries && !absl::IsDeadlineExceeded(response.status())) return SendUnary(trip);
    return response.status();
  }
  return Review(trip, response->answer().path(), response->answer().version());
}

Reply Player::Review(const Query& trip, const v1::Path& path, uint64_t version) const {
  return editor_.Review(acknowledged_, version, {trip.start, {trip.goal}, path});
}

}  // namespace keiro::load
