// What steers a search toward a destination.

#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "server/grid/footing.h"
#include "server/presearch/landmarks.h"
#include "server/search/astar.h"
#include "server/search/destination.h"
#include "server/search/estimate.h"
#include "server/search/tile_search.h"

namespace keiro::route {

// A destination as a Target for A*, with the best bounds that are at hand.
class Guidance {
 public:
  // `landmarks` may be null. If not, they cover `ways`, and `ends` lists the destination.
  Guidance(const grid::Ways& ways, const search::Destination& destination,
           const presearch::Landmarks* landmarks, std::span<const grid::Node> ends,
           grid::Flow flow = grid::Flow::kForward)
      : ways_(ways), destination_(destination), only_end_(ends.size() == 1 ? ends[0] : 0) {
    if (landmarks != nullptr) landmarks_.emplace(*landmarks, ends);
    if (landmarks == nullptr || ways.links().arcs().size() <= search::Estimate::kFewLinks)
      estimate_.emplace(ways, destination, flow);
  }

  bool IsGoal(grid::Node node) const {
    return only_end_ != 0 ? node == only_end_ : destination_.Contains(ways_.VoxelOf(node));
  }
  grid::Cost Bound(grid::Node node) const {
    return std::max(estimate_.has_value() ? (*estimate_)({ways_.VoxelOf(node)}) : 0,
                    landmarks_.has_value() ? (*landmarks_)(node) : 0);
  }
  void Prefetch(grid::Node node) const {
    if (landmarks_.has_value()) landmarks_->Prefetch(node);
  }

 private:
  friend class TileGuidance;

  const grid::Ways& ways_;
  const search::Destination& destination_;
  grid::Node only_end_;
  std::optional<search::Estimate> estimate_;
  std::optional<presearch::LandmarkBound> landmarks_;
};

// The same as a TileGuide, which notes the cheapest end that is reached.
class TileGuidance {
 public:
  TileGuidance(const Guidance& guidance, const search::TileSearch& search, search::Limits limits)
      : guidance_(guidance),
        ways_(guidance.ways_),
        search_(search),
        limits_(limits),
        least_(ways_.shape().CellOf(guidance.destination_.hull().least)),
        most_(ways_.shape().CellOf(guidance.destination_.hull().most)) {}

  // After the search: the end of a shortest path, if it found one.
  std::optional<grid::Node> end() const {
    return cost_ == grid::kEndless || gave_up_ ? std::nullopt : std::optional(end_);
  }
  bool gave_up() const { return gave_up_; }

  void Restart() { cost_ = grid::kEndless; }

  grid::Cost Bound(grid::TileCells cells, grid::Cost least) const {
    grid::Cost bound = least;
    if (guidance_.estimate_.has_value()) bound += (*guidance_.estimate_)(cells.Hull(ways_.shape()));
    if (!guidance_.landmarks_.has_value()) return bound;
    grid::Cost best = grid::kEndless;
    cells.ForEach([&](grid::Cell cell) {
      const grid::Node node = ways_.layout().NodeOf(cell);
      best = std::min(best, search_.CostAt(node) + (*guidance_.landmarks_)(node));
    });
    return std::max(bound, best);
  }

  void Gained(grid::TileCells cells) {
    if (cells.origin.x > most_.x || cells.origin.y > most_.y ||
        cells.origin.x + grid::kTileSide <= least_.x ||
        cells.origin.y + grid::kTileSide <= least_.y ||
        !guidance_.destination_.MayOverlap(cells.Hull(ways_.shape()))) {
      return;
    }
    cells.ForEach([&](grid::Cell cell) {
      const grid::Node node = ways_.layout().NodeOf(cell);
      if (search_.CostAt(node) >= cost_ || !guidance_.IsGoal(node)) return;
      cost_ = search_.CostAt(node);
      end_ = node;
    });
  }

  bool IsOver(grid::Cost bound) {
    gave_up_ = bound < cost_ && (bound > limits_.cost || search_.cells() > limits_.effort);
    return gave_up_ || bound >= cost_;
  }

 private:
  const Guidance& guidance_;
  const grid::Ways& ways_;
  const search::TileSearch& search_;
  search::Limits limits_;
  grid::Cell least_;  // The corners of the destination, on the sheet.
  grid::Cell most_;
  grid::Node end_ = 0;
  grid::Cost cost_ = grid::kEndless;
  bool gave_up_ = false;
};

}  // namespace keiro::route
