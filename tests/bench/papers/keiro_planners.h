// The engine's two ways to meet a wall, each as a baselines::Planner. Copies share their scratch
// memory.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "server/pathset/scratch.h"
#include "server/pathset/trip.h"
#include "server/route/searcher.h"
#include "server/route/view.h"

namespace keiro::bench {

// A session's trip, with its set.
class SessionPlanner {
 public:
  explicit SessionPlanner(const route::View& view) : view_(&view) {}

  void Plan(grid::Cell start, grid::Cell goal) {
    trip_ = {};
    trip_.Update(*view_, start, goal, {}, *scratch_);
    trip_.BuildSet(*view_, kMostSetBytes, *scratch_);
  }
  bool OnPath(grid::Cell cell) const { return trip_.Touches(cell); }
  void Repair(std::span<const grid::Cell> /*walls*/) {
    trip_.Update(*view_, trip_.start(), trip_.goal(), {.cut = true}, *scratch_);
  }
  std::span<const grid::Cell> path() const { return trip_.answer().waypoints; }

 private:
  static constexpr size_t kMostSetBytes = size_t{1} << 20;  // The service's default.

  const route::View* view_;
  pathset::Trip trip_;
  std::shared_ptr<pathset::Scratch> scratch_ = std::make_shared<pathset::Scratch>();
};

// A plain query with `auto`, for every wall. Its path lasts until any copy searches again.
class QueryPlanner {
 public:
  explicit QueryPlanner(const route::View& view) : view_(&view) {}

  void Plan(grid::Cell start, grid::Cell goal) {
    query_ = {start, goal};
    Repair({});
  }
  static bool OnPath(grid::Cell /*cell*/) { return true; }
  void Repair(std::span<const grid::Cell> /*walls*/) {
    path_ = searcher_->FindPath(*view_, query_).waypoints;
  }
  std::span<const grid::Cell> path() const { return path_; }

 private:
  const route::View* view_;
  route::Query query_;
  std::span<const grid::Cell> path_;
  std::shared_ptr<route::Searcher> searcher_ = std::make_shared<route::Searcher>();
};

}  // namespace keiro::bench
