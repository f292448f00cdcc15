#include "server/rpc/inspect_handlers.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "server/grid/status_macros.h"
#include "server/route/pictures.h"
#include "server/rpc/path_messages.h"
#include "server/rpc/profile_messages.h"
#include "server/rpc/session_messages.h"
#include "server/rpc/subject.h"
#include "server/world/map_follower.h"

namespace keiro::rpc {
namespace {

using world::Clock;

// Each keeps a reply under the 4 MiB that a client accepts by default.
constexpr size_t kMaxSamplesPictured = 1 << 19;
constexpr size_t kListingBytes = 3 << 20;

constexpr uint32_t kDefaultSessionsListed = 1'000;
constexpr uint32_t kMaxSessionsListed = 10'000;

constexpr auto kLeastTimeBetweenNews = std::chrono::milliseconds(25);
// Between looks at the reader, the indexes, and the edits of other replicas, which raise no signal.
constexpr auto kMostTimeBetweenLooks = std::chrono::milliseconds(250);

absl::StatusOr<grid::Window> ToWindow(const v1::Window& message, const world::Snapshot& snapshot) {
  const grid::Shape& shape = snapshot.view().board().map().shape();
  KEIRO_RETURN_IF_ERROR(CheckRange("stride", message.stride(), 1, grid::kMaxSide));
  grid::Window window = {grid::Box::Of({}, shape.floor().width, shape.floor().height, 1),
                         static_cast<int>(std::max(message.stride(), 1U))};
  if (message.has_area()) {
    KEIRO_ASSIGN_OR_RETURN(area, FromMessage(message.area()));
    KEIRO_RETURN_IF_ERROR(CheckNotEmpty(area));
    if (area.depth != 1) return absl::InvalidArgumentError("a window must keep to one floor");
    window.area = grid::Box::Of(area);
    KEIRO_RETURN_IF_ERROR(CheckOnMap(shape, window.area.least));
    KEIRO_RETURN_IF_ERROR(CheckOnMap(shape, window.area.most));
  }
  if (window.samples() <= kMaxSamplesPictured) return window;
  return absl::InvalidArgumentError(absl::StrFormat(
      "the window has %d samples, and the limit is %d; give a smaller area or a larger stride",
      window.samples(), kMaxSamplesPictured));
}

}  // namespace

absl::Status InspectHandlers::Handle(Call /*call*/, const v1::DrawGroundRequest& request,
                                     v1::DrawGroundResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(snapshot, ReadSubject(world_, request.subject()));
  KEIRO_ASSIGN_OR_RETURN(window, ToWindow(request.window(), snapshot));
  route::GroundPicture picture = route::DrawGround(snapshot.view().board(), window);
  response.set_version(snapshot.version());
  response.set_terrain(std::move(picture.terrain));
  response.set_covered(std::move(picture.covered));
  response.set_open(std::move(picture.open));
  return absl::OkStatus();
}

absl::Status InspectHandlers::Handle(Call /*call*/, const v1::DrawRegionsRequest& request,
                                     v1::DrawRegionsResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(snapshot, ReadSubject(world_, request.subject()));
  KEIRO_ASSIGN_OR_RETURN(window, ToWindow(request.window(), snapshot));
  route::RegionPicture picture = route::DrawRegions(snapshot.view(), window);
  response.set_version(snapshot.version());
  response.set_count(picture.count);
  response.mutable_sizes()->Add(picture.sizes.begin(), picture.sizes.end());
  response.set_ranks(std::move(picture.ranks));
  return absl::OkStatus();
}

absl::Status InspectHandlers::Handle(Call /*call*/, const v1::DrawCostMapRequest& request,
                                     v1::DrawCostMapResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(snapshot, ReadSubject(world_, request.subject()));
  KEIRO_ASSIGN_OR_RETURN(window, ToWindow(request.window(), snapshot));
  const route::View& view = snapshot.view();
  const presearch::Landmarks* landmarks = view.indexes().landmarks.get();
  if (landmarks == nullptr) {
    return absl::FailedPreconditionError(
        "this unit has no cost maps: they are not built yet, the server's budget for indexes has "
        "no room for them, or it moves among voxels");
  }
  if (std::cmp_greater_equal(request.index(), landmarks->count())) {
    return absl::OutOfRangeError(absl::StrFormat("there is no cost map %d: this unit has 0 to %d",
                                                 request.index(), landmarks->count() - 1));
  }
  const std::vector<float> costs =
      route::DrawCostMap(*landmarks, static_cast<int>(request.index()), window);
  response.set_version(snapshot.version());
  response.set_count(landmarks->count());
  response.set_in_use(view.landmarks() != nullptr);
  response.set_costs(costs.data(), costs.size() * sizeof(float));
  return absl::OkStatus();
}

absl::Status InspectHandlers::Handle(Call /*call*/, const v1::ExplainPathRequest& request,
                                     v1::ExplainPathResponse& response) {
  if (!request.query().has_start()) return absl::InvalidArgumentError("the query has no start");
  KEIRO_ASSIGN_OR_RETURN(goals, FromMessage(request.query().goals()));
  KEIRO_ASSIGN_OR_RETURN(algorithm, FromMessage(request.algorithm()));
  KEIRO_RETURN_IF_ERROR(CheckDetail(request.detail()));
  KEIRO_ASSIGN_OR_RETURN(snapshot, ReadSubject(world_, request.subject()));
  std::optional<grid::Window> window;
  if (request.has_window()) {
    KEIRO_ASSIGN_OR_RETURN(given, ToWindow(request.window(), snapshot));
    window = given;
  }
  const route::View& view = snapshot.view();
  const grid::Shape& shape = view.board().map().shape();
  KEIRO_ASSIGN_OR_RETURN(terms, FromMessage(request.query().terms(), view.board().map()));
  route::Query query =
      route::Query::Between(shape, FromMessage(request.query().start()), goals, algorithm);
  if (terms != route::Terms()) query.terms = &terms;

  const auto searcher = world_.searchers().Take();
  searcher->workspace().ForgetSearches();
  const Clock::time_point began = Clock::now();
  const route::Answer answer = searcher->FindPath(view, query);
  response.set_search_seconds(std::chrono::duration<double>(Clock::now() - began).count());
  KEIRO_RETURN_IF_ERROR(search::Interrupt::Reason());

  route::SearchPicture picture =
      route::DrawSearch(view.board().ways(), searcher->workspace(), answer.layer, window);
  response.set_version(snapshot.version());
  ToMessage(answer, shape, view.board().weights(), request.detail(), *response.mutable_path());
  response.set_expanded(picture.expanded);
  response.set_order(std::move(picture.order));
  return absl::OkStatus();
}

absl::Status InspectHandlers::Handle(Call /*call*/, const v1::ListSessionsRequest& request,
                                     v1::ListSessionsResponse& response) {
  size_t room = kDefaultSessionsListed;
  KEIRO_RETURN_IF_ERROR(
      TakeCount("max_sessions", request.max_sessions(), kMaxSessionsListed, room));
  KEIRO_ASSIGN_OR_RETURN(map, world_.Find(request.map()));
  size_t bytes = 0;
  for (const std::shared_ptr<world::Group>& group : world_.groups().ListOn(*map)) {
    if (search::Interrupt::Poll(1)) break;
    response.set_count(response.count() + group->CountSessions());
    if (room == 0) continue;
    v1::ListedGroup listed;
    ToMessage(group->profile(), *listed.mutable_profile());
    bytes += listed.ByteSizeLong();
    const std::optional<uint64_t> version = group->Peek([&](const world::SessionState& state) {
      v1::Session session;
      ToMessage(state, session);
      bytes += session.ByteSizeLong();
      if (bytes <= kListingBytes) *listed.add_sessions() = std::move(session);
      room = bytes <= kListingBytes ? room - 1 : 0;
      return room > 0;
    });
    if (!version.has_value() || listed.sessions().empty()) continue;
    listed.set_version(*version);
    *response.add_groups() = std::move(listed);
  }
  return absl::OkStatus();
}

absl::Status InspectHandlers::Handle(Call call, const v1::WatchMapRequest& request,
                                     Sender<v1::WatchMapResponse> send) {
  KEIRO_ASSIGN_OR_RETURN(heartbeat, ToHeartbeat(request.heartbeat_millis()));
  world::MapFollower follower(world_, request.map());
  for (Clock::time_point due; !call.abandoned();) {
    KEIRO_ASSIGN_OR_RETURN(news, follower.Next());
    if (news.is_new || Clock::now() >= due) {
      v1::WatchMapResponse message;
      message.set_version(news.version);
      message.set_indexes_ready(news.indexes_ready);
      for (const grid::Box& box : news.changed) ToMessage(box, *message.add_changed());
      if (!send(message)) break;
      due = Clock::now() + heartbeat;
      std::this_thread::sleep_for(kLeastTimeBetweenNews);
    }
    follower.WaitUntil(std::min(due, Clock::now() + kMostTimeBetweenLooks));
  }
  return absl::CancelledError();
}

}  // namespace keiro::rpc
