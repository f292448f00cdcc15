#include "server/rpc/path_messages.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_format.h"
#include "server/grid/status_macros.h"
#include "server/rpc/api_enums.h"
#include "server/search/interrupt.h"

namespace keiro::rpc {
namespace {

static_assert(ToApi<v1::Algorithm>(route::Algorithm::kLandmarks) == v1::Algorithm_MAX);
static_assert(ToApi<v1::PathStatus>(route::PathStatus::kPartial) == v1::PathStatus_MAX);
static_assert(ToApi<v1::Layer>(route::Layer::kGuidedTiles) == v1::Layer_MAX);

constexpr double kMaxDistance = 100'000;

absl::StatusOr<std::optional<double>> ToDistance(const char* field, bool given, double distance) {
  if (!given) return std::nullopt;
  if (distance >= 0 && distance <= kMaxDistance) return distance;  // Written so that NaN fails.
  return absl::InvalidArgumentError(
      absl::StrFormat("`%s` is %g; it must be from 0 to %g", field, distance, kMaxDistance));
}

}  // namespace

absl::StatusOr<route::Algorithm> FromMessage(v1::Algorithm algorithm) {
  return FromApi("algorithm", algorithm, route::Algorithm::kAuto);
}

absl::Status CheckDetail(v1::Detail detail) { return CheckKnown("detail", detail); }

absl::Status CheckCost(const char* field, double cost) {
  if (cost >= 0) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("`%s` is %g; it must be 0 or more", field, cost));
}

absl::StatusOr<std::vector<grid::Box>> ToGoals(const Repeated<v1::Cell>& cells,
                                               const Repeated<v1::Rectangle>& areas) {
  if (const int count = cells.size() + areas.size(); count == 0 || count > kMaxListed) {
    return absl::InvalidArgumentError(
        absl::StrFormat("there are %d goals; there must be 1 to %d", count, kMaxListed));
  }
  std::vector<grid::Box> goals;
  for (const v1::Cell& cell : cells) goals.push_back(grid::Box::Of(FromMessage(cell), 1, 1, 1));
  KEIRO_RETURN_IF_ERROR(AppendBoxes(areas, goals));
  return goals;
}

absl::StatusOr<std::vector<grid::Box>> ToAvoided(const Repeated<v1::Rectangle>& areas,
                                                 const grid::Shape& shape) {
  std::vector<grid::Box> boxes;
  KEIRO_RETURN_IF_ERROR(AppendBoxes(areas, boxes));
  int64_t cells = 0;
  for (grid::Box& box : boxes) cells += (box = Overlap(box, shape.box())).cells();
  if (areas.size() > kMaxListed || cells > grid::kMaxCells) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "`avoid` has %d rectangles of %d cells in all, and the limits are %d and %d", areas.size(),
        cells, kMaxListed, grid::kMaxCells));
  }
  std::erase_if(boxes, [](const grid::Box& box) { return box.empty(); });
  return boxes;
}

absl::StatusOr<route::Terms> FromMessage(const v1::Terms& message, const grid::Map& map) {
  KEIRO_ASSIGN_OR_RETURN(within, ToDistance("within", message.has_within(), message.within()));
  KEIRO_ASSIGN_OR_RETURN(flee, ToDistance("flee", message.has_flee(), message.flee()));
  if (within.has_value() && flee.has_value())
    return absl::InvalidArgumentError("give `within` or `flee`, not both");
  if (message.sight() && !within.has_value())
    return absl::InvalidArgumentError("`sight` needs `within`");
  if (!message.sight_profile().empty()) {
    if (!message.sight()) return absl::InvalidArgumentError("`sight_profile` needs `sight`");
    KEIRO_RETURN_IF_ERROR(map.Resolve({message.sight_profile()}).status());
  }
  KEIRO_ASSIGN_OR_RETURN(avoid, ToAvoided(message.avoid(), map.shape()));
  KEIRO_RETURN_IF_ERROR(CheckCost("max_cost", message.max_cost()));

  route::Terms terms = {.within = within,
                        .flee = flee,
                        .partial = message.partial(),
                        .snap_start = message.snap_start(),
                        .avoid = std::move(avoid),
                        .repeatable = message.repeatable(),
                        .smooth = message.smooth()};
  if (message.sight()) terms.sight = message.sight_profile();
  if (message.has_max_cost()) terms.max_cost = message.max_cost();
  if (message.max_effort() != 0)
    terms.max_effort = std::min<uint64_t>(message.max_effort(), INT64_MAX);
  return terms;
}

void ToMessage(const route::Answer& answer, const grid::Shape& shape,
               const grid::ReducedWeights& weights, v1::Detail detail, v1::Path& message) {
  message.set_status(ToApi<v1::PathStatus>(answer.status));
  message.set_layer(ToApi<v1::Layer>(answer.layer));
  message.set_cost(weights.ToUserCost(answer.cost));
  message.set_goal(answer.goal);
  if (answer.smooth != nullptr)
    message.set_smooth_cost(message.cost() - answer.saving * weights.ToUserCost(1));
  if (answer.waypoints.empty() || detail == v1::DETAIL_COST) return;

  const auto add = [&](std::span<const grid::Cell> waypoints, std::span<const search::Hop> hops) {
    ToMessage(shape, waypoints, *message.mutable_waypoints());
    for (const search::Hop& hop : hops) {
      v1::Hop& added = *message.add_hops();
      added.set_waypoint(hop.waypoint);
      added.set_link(hop.link);
    }
  };
  if (detail == v1::DETAIL_CELLS) {
    const search::Path cells = SpellOut(shape, answer.waypoints, answer.hops);
    add(cells.waypoints, cells.hops);
  } else if (answer.smooth != nullptr) {
    add(answer.smooth->waypoints, answer.smooth->hops);
  } else {
    add(answer.waypoints, answer.hops);
  }
}

int64_t ReplySize::Of(const v1::Path& path) {
  int64_t bytes = 3 * (path.waypoints().xy_size() + path.waypoints().z_size());
  bytes += 8 * path.points().xy_size() + 3 * path.points().floors_size();
  for (const v1::Hop& hop : path.hops()) bytes += 16 + std::ssize(hop.link());
  return bytes;
}

bool ReplySize::Add(int64_t bytes) {
  constexpr int64_t kStep = 1 << 20;  // A smaller reply claims nothing.
  constexpr int64_t kCopies = 3;      // That a transport may make, as JSON does.
  const int64_t before = bytes_.fetch_add(bytes, std::memory_order_relaxed);
  const int64_t steps = (before + bytes) / kStep - before / kStep;
  return before + bytes <= kMostBytes &&
         (steps == 0 || search::Interrupt::Afford(steps * kStep * kCopies).ok());
}

absl::Status ReplySize::Check() const {
  if (bytes_ <= kMostBytes) return absl::OkStatus();
  return absl::ResourceExhaustedError(absl::StrFormat(
      "the paths have more than %d cells or %d points, the limit of one reply; split the batch",
      kMostBytes / 6, kMostBytes / 16));
}

}  // namespace keiro::rpc
