// Small maps drawn in tests.

#pragma once

#include <gmock/gmock.h>

#include <array>
#include <map>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "server/grid/map.h"
#include "server/route/searcher.h"
#include "server/route/view.h"

namespace keiro::grid {
inline void PrintTo(Cell cell, std::ostream* out) { *out << cell.x << "," << cell.y; }
}  // namespace keiro::grid

namespace keiro::test {

// Rows of terrain, with an empty one between each floor and the next.
using Drawing = std::vector<std::string>;
using Changes = std::vector<grid::Change>;

// A query that owns its parts.
struct Question {
  // It gives a lone goal cell and empty terms in the short form, which has its own code.
  route::Query ToQuery(const grid::Shape& shape,
                       route::Algorithm algorithm = route::Algorithm::kAuto) const;

  grid::Voxel start;
  std::vector<grid::Box> goals;
  route::Terms terms = {};
};

inline constexpr std::array kEveryAlgorithm = {
    route::Algorithm::kAuto,      route::Algorithm::kAStar,          route::Algorithm::kJump,
    route::Algorithm::kPresearch, route::Algorithm::kPresearchSides, route::Algorithm::kLandmarks};

inline std::vector<grid::Cell> WaypointsOf(const route::Answer& answer) {
  return {answer.waypoints.begin(), answer.waypoints.end()};
}

inline search::Path PathOf(const route::Answer& answer) {
  return {WaypointsOf(answer), {answer.hops.begin(), answer.hops.end()}};
}

// The standard profile, moving by `rule`.
grid::Profile ProfileOf(grid::StepRule rule);

// The standard profile, with these weights too.
grid::Profile Weighing(const std::map<char, double>& weights);

grid::Change Setting(grid::Overrides profile);

grid::Map MapOf(const Drawing& rows, const grid::Profile& profile = grid::Profile::Standard());

// One corridor from the top left, along every second row in turn.
Drawing WindingCorridor(int width, int height);

// The map's terrain, floor after floor, with `X` wherever an obstacle stands.
Drawing DrawingOf(const grid::Map& map);

// Every index, built on `map`.
route::Indexes IndexesOf(const grid::Map& map, const grid::Profile& profile, int landmarks = 16);

// A map with its indexes built, and the trip from its `S` to its `G`.
class Scene {
 public:
  explicit Scene(const Drawing& rows, const grid::Profile& profile = grid::Profile::Standard());

  const route::View& view() const { return view_; }
  grid::Cell start() const { return start_; }
  grid::Cell goal() const { return goal_; }

  // Leaves the indexes as they were, unless the rules change.
  void Edit(const std::vector<grid::Change>& changes);

  route::Answer FindPath(route::Algorithm algorithm = route::Algorithm::kAuto) {
    return FindPath({start_, goal_, algorithm});
  }
  route::Answer FindPath(const route::Query& query) { return searcher_.FindPath(view_, query); }

  // Whether every algorithm gives a path at this cost, or this status. The trip is the scene's own
  // unless another is given.
  testing::AssertionResult Finds(double cost, const route::Terms& terms = {},
                                 std::optional<grid::Voxel> start = {},
                                 const std::vector<grid::Box>& goals = {});
  testing::AssertionResult Says(route::PathStatus status, const route::Terms& terms = {},
                                std::optional<grid::Voxel> start = {},
                                const std::vector<grid::Box>& goals = {});

  double CostOf(const route::Answer& answer) const {
    return view_.board().weights().ToUserCost(answer.cost);
  }

 private:
  testing::AssertionResult AlwaysGives(absl::FunctionRef<bool(const route::Answer&)> is_right,
                                       const route::Terms& terms, std::optional<grid::Voxel> start,
                                       std::vector<grid::Box> goals);

  grid::Map map_;
  route::Indexes indexes_;
  route::View view_;
  route::Searcher searcher_;
  grid::Cell start_;
  grid::Cell goal_;
};

inline absl::Status StatusOf(const absl::Status& status) { return status; }
template <typename T>
absl::Status StatusOf(const absl::StatusOr<T>& result) {
  return result.status();
}

// Whether a Status or a StatusOr is this error, with these words in its message.
template <typename Result>
testing::AssertionResult Fails(const Result& result, absl::StatusCode code,
                               const std::string& words) {
  const absl::Status status = StatusOf(result);
  if (status.code() == code && absl::StrContains(status.message(), words)) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << status;
}

}  // namespace keiro::test
