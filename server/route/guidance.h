// What steers a search toward a destination.

#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "server/grid/footing.h"
#include "server/presearch/landmarks.h"
#include "server/route/pocket.h"
#include "server/search/astar.h"
#include "server/search/destination.h"
#include "server/search/estimate.h"
#include "server/search/tile_search.h"

namespace keiro::route {

// A destination as a Target for A*, with the best bounds that are at hand.
class Guidance {
 public:
  // `landmarks` may be null. If not, they cover `ways`, and `ends` lists the destination. The
  // search begins at or about `origin`.
  Guidance(const grid::Ways& ways, const search::Destination& destination,
           const presearch::Landmarks* landmarks, std::span<const grid::Node> ends,
           grid::Cell origin, grid::Flow flow = grid::Flow::kForward)
      : ways_(ways), destination_(destination), only_end_(ends.size() == 1 ? ends[0] : 0) {
    if (landmarks != nullptr) landmarks_.emplace(*landmarks, ends);
    if (landmarks == nullptr || ways.links().arcs().size() <= search::Estimate::kFewLinks)
      estimate_.emplace(ways, destination, flow, ways.shape().VoxelOf(origin));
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
  TileGuidance(const Guidance& guidance, const search::TileSearch& search, search::Limits limits,
               const Pocket& pocket)
      : guidance_(guidance),
        ways_(guidance.ways_),
        search_(search),
        limits_(limits),
        pocket_(pocket),
        least_(ways_.shape().CellOf(guidance.destination_.hull().least)),
        most_(ways_.shape().CellOf(guidance.destination_.hull().most)),
        is_simple_(!ways_.rules().linked && guidance.destination_.is_one_box()) {}

  // After the search: the end of a shortest path, if it found one.
  std::optional<grid::Node> end() const {
    return cost_ == grid::kEndless || gave_up_ ? std::nullopt : std::optional(end_);
  }
  bool gave_up() const { return gave_up_; }

  bool IsLoose() const {
    return !guidance_.landmarks_.has_value() && !ways_.rules().weights.uniform();
  }
  void Restart() { cost_ = grid::kEndless; }

  grid::Cost Bound(grid::Cell cell, grid::Cost cost) const {
    return cost + guidance_.Bound(ways_.layout().NodeOf(cell));
  }

  void AddBounds(grid::TileCells cells, search::SideCosts& sides) const {
    const search::SideCosts least = sides;
    if (is_simple_) AddFreeLengths(cells.origin, sides);
    for (int side = 0; side < 4 && (!is_simple_ || guidance_.landmarks_.has_value()); ++side) {
      if (least[side] == grid::kEndless) continue;
      const grid::TileCells own = {cells.origin, cells.bits & search::kSquareSides[side]};
      if (!is_simple_ && guidance_.estimate_.has_value())
        sides[side] += (*guidance_.estimate_)(own.Hull(ways_.shape()));
      if (guidance_.landmarks_.has_value())
        sides[side] = std::max(sides[side], ByLandmarks(own, least[side]));
    }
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
    return gave_up_ || bound >= cost_ || pocket_.ShutsOut(search_.effort());
  }

 private:
  // The estimate where there are no links and the destination is one box, for whole sides.
  void AddFreeLengths(grid::Cell origin, search::SideCosts& sides) const {
    constexpr int kFar = grid::kTileSide - 1;
    const grid::Cell before = least_ - origin;
    const grid::Cell after = origin - most_;
    const auto gap = [](int ahead, int behind) { return std::max({ahead, behind, 0}); };
    const int x = gap(before.x - kFar, after.x);
    const int y = gap(before.y - kFar, after.y);
    const std::array<grid::Cell, 4> gaps = {{{gap(before.x - kFar, after.x + kFar), y},
                                             {x, gap(before.y - kFar, after.y + kFar)},
                                             {gap(before.x, after.x), y},
                                             {x, gap(before.y, after.y)}}};
    for (int side = 0; side < 4; ++side) {
      sides[side] += FreeLength(ways_.rules().step, gaps[side]) * ways_.rules().weights.least();
    }
  }

  grid::Cost ByLandmarks(grid::TileCells cells, grid::Cost least) const {
    std::array<presearch::LandmarkBound::Start, grid::kTileSide> starts;
    size_t count = 0;
    cells.ForEach([&](grid::Cell cell) {
      const grid::Node node = ways_.layout().NodeOf(cell);
      starts[count++] = guidance_.landmarks_->StartAt(node, search_.CostAt(node) - least);
    });
    return least + (*guidance_.landmarks_)({starts.data(), count});
  }

  const Guidance& guidance_;
  const grid::Ways& ways_;
  const search::TileSearch& search_;
  search::Limits limits_;
  Pocket pocket_;
  grid::Cell least_;  // The corners of the destination, on the sheet.
  grid::Cell most_;
  bool is_simple_;
  grid::Node end_ = 0;
  grid::Cost cost_ = grid::kEndless;
  bool gave_up_ = false;
};

}  // namespace keiro::route
