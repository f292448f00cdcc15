#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "server/grid/footing.h"
#include "server/search/graph.h"
#include "server/search/radix_heap.h"
#include "server/search/space.h"
#include "server/search/tile_relaxer.h"
#include "server/search/zeroed_array.h"

namespace keiro::search {

// Steers a TileSearch. `Bound(cells, least)` is a lower bound on the cost of any wanted path that
// passes these cells, which are in one row or column, at the costs that they have now; the least of
// those is given. `Gained(cells)` tells of cells whose costs fell. `IsOver(bound)` says whether all
// that is wanted is known, given that no path still to be found is below `bound`. `Restart()` says
// that every cost has been forgotten.
template <typename G>
concept TileGuide = requires(G guide, grid::TileCells cells, Cost cost) {
  { guide.Bound(cells, cost) } -> std::convertible_to<Cost>;
  guide.Gained(cells);
  { guide.IsOver(cost) } -> std::convertible_to<bool>;
  guide.Restart();
};

// A* on squares of 8x8 cells, for a unit that keeps to floors, with any weights and links.
//
// Squares overlap by one cell, so every step lies within one. A visit follows all the steps of a
// square at once, in vector instructions, and queues the neighbours whose shared cells gained. A
// square may be visited again, so the order decides only the time, and the bounds only when to
// stop.
//
// It keeps its memory between searches. Not thread-safe.
class TileSearch {
 public:
  // Finds the costs from `sources`, which are open, or backward the costs to them, up to `most`.
  template <TileGuide G>
  void Search(const Space& space, grid::Flow flow, std::span<const Node> sources, Cost most,
              G& guide) {
    // Narrow lanes are twice as quick, and nearly always enough.
    for (bool wide = !space.ways.rules().weights.small();; wide = true) {
      Begin(space, flow, most, wide);
      guide.Restart();
      for (const Node source : sources) Arrive(source, 0, guide);
      FollowLinks(guide);
      if (Run(guide) || budget_ > most || !RanShort()) return;
    }
  }

  // What the last search found for a cell, or kEndless.
  Cost CostAt(Node node) const {
    const Cost fuel = FuelAt(node);
    return fuel == 0 ? grid::kEndless : budget_ - fuel;
  }

  // Visits the cells that it reached, a square at a time.
  void ForEachReached(absl::FunctionRef<void(grid::TileCells)> visit) const;

  // For each node from `first` to `last`, which span the cells that it reached: the MoveOf a step
  // back toward a source, or kNoStep, or kUnreached.
  std::vector<uint8_t> StepsBack(Node first, Node last) const;

  // The cells that it has worked on, and the nodes that A* would reach in about the same time.
  int64_t cells() const { return visits_ * kStride * kStride; }
  int64_t effort() const { return visits_ * 3; }
  size_t bytes() const { return touched_.capacity() * kStride * kStride * sizeof(int32_t); }

 private:
  static constexpr int kStride = grid::kTileSide - 1;  // From one square to the next.
  static constexpr Cost kIdle = grid::kEndless;  // The key of a square that is not in the queue.

  Cost FuelAt(Node node) const { return wide_ ? wide_fuel_[node] : narrow_fuel_[node]; }
  void Begin(const Space& space, grid::Flow flow, Cost most, bool wide);
  // Calls `use(relaxer, work)` for a square, in the width of this search.
  template <typename Use>
  auto WorkOn(grid::Cell origin, Use use) const {
    const grid::Ways& ways = space_->ways;
    const Node first = layout_->NodeOf(origin);
    const grid::Grade* grades = ways.grades().empty() ? nullptr : &ways.grades()[first];
    const uint64_t open = space_->open.Square(origin);
    const auto work = [&]<typename Fuel>(const ZeroedArray<Fuel>& fuel) {
      return TileWork<Fuel>{&fuel[first], grades, layout_->pitch(), open, ways.rules(), flow_};
    };
    return wide_ ? use(relaxers_.wide, work(wide_fuel_))
                 : use(relaxers_.narrow, work(narrow_fuel_));
  }
  // Whether a move may have been given up for lack of fuel.
  bool RanShort() const;

  grid::Cell OriginOf(uint32_t square) const {
    return grid::Cell{static_cast<int>(square & ((1U << row_bits_) - 1)),
                      static_cast<int>(square >> row_bits_)} *
           kStride;
  }
  // By its column and row, or the offset to another.
  uint32_t SquareOf(grid::Cell place) const { return (place.y << row_bits_) + place.x; }

  // Returns whether the guide ended it.
  template <typename G>
  bool Run(G& guide) {
    while (!queue_.empty()) {
      const auto [key, square] = queue_.Pop();
      if (keys_[square] != key + 1) continue;  // It has been visited since.
      if (guide.IsOver(key)) return true;
      keys_[square] = kIdle;
      now_ = key;
      Visit(square, guide);
    }
    return guide.IsOver(budget_);
  }

  template <typename G>
  void Visit(uint32_t square, G& guide) {
    constexpr std::array<uint64_t, 4> kSides = {
        grid::kFirstColumn << kStride, uint64_t{0xFF} << 8 * kStride, grid::kFirstColumn, 0xFF};
    constexpr std::array<grid::Cell, 4> kCorners = {
        {{kStride, kStride}, {0, kStride}, {0, 0}, {kStride, 0}}};
    const grid::Cell origin = OriginOf(square);
    ++visits_;
    const auto [gained, most_fuel] =
        WorkOn(origin, [](const auto& relaxer, const auto& work) { return relaxer.relax(work); });
    if (gained == 0) return;
    guide.Gained({origin, gained});

    const std::array<bool, 4> has_neighbour = {
        origin.x<last_.x, origin.y<last_.y, origin.x> 0, origin.y> 0};
    // Among equal keys the last comes first, and a square is best visited after those beside it.
#pragma GCC unroll 4
    for (int side = 0; side < 4; ++side) {
      const int next = (side + 1) % 4;
      const uint64_t corner = gained & kSides[side] & kSides[next];
      if (corner == 0 || !has_neighbour[side] || !has_neighbour[next]) continue;
      const Cost cost = CostAt(layout_->NodeOf(origin + kCorners[side]));
      Enqueue(square + SquareOf(grid::kSteps[2 * side + 1]), guide.Bound({origin, corner}, cost));
    }
#pragma GCC unroll 4
    for (int side = 0; side < 4; ++side) {
      if (most_fuel[side] == 0 || !has_neighbour[side]) continue;
      Enqueue(square + SquareOf(grid::kSteps[2 * side]),
              guide.Bound({origin, gained & kSides[side]}, budget_ - most_fuel[side]));
    }
    if (const grid::Bitboard* ends = space_->ways.link_ends()) {
      grid::TileCells{origin, gained & ends->Square(origin)}.ForEach(
          [&](grid::Cell cell) { links_due_.push_back(ends->layout().NodeOf(cell)); });
      FollowLinks(guide);
    }
  }

  template <typename G>
  void FollowLinks(G& guide) {
    while (!links_due_.empty()) {
      const Node node = links_due_.back();
      links_due_.pop_back();
      for (const grid::LinkGraph::Arc& arc : space_->ways.links().From(node, flow_)) {
        if (space_->open.Has(arc.to)) Arrive(arc.to, CostAt(node) + arc.cost, guide);
      }
    }
  }

  // Lowers one cell's cost, if this does, and queues the squares that hold it.
  template <typename G>
  void Arrive(Node node, Cost cost, G& guide) {
    if (cost >= CostAt(node)) return;
    link_too_dear_ |= cost >= budget_;
    if (cost >= budget_) return;
    if (wide_) {
      wide_fuel_[node] = budget_ - cost;
    } else {
      narrow_fuel_[node] = static_cast<int32_t>(budget_ - cost);
    }
    const grid::Cell cell = space_->open.layout().CellOf(node);
    guide.Gained({cell, 1});
    const Cost key = guide.Bound({cell, 1}, cost);
    for (int y = std::max(cell.y - 1, 0) / kStride; y <= std::min(cell.y, last_.y) / kStride; ++y) {
      for (int x = std::max(cell.x - 1, 0) / kStride; x <= std::min(cell.x, last_.x) / kStride;
           ++x) {
        Enqueue(SquareOf({x, y}), key);
      }
    }
    if (space_->ways.IsLinkEnd(node)) links_due_.push_back(node);
  }

  void Enqueue(uint32_t square, Cost key) {
    key = std::max(key, now_);  // Whatever leads here was bounded by that too.
    if (keys_[square] == 0) {
      touched_.push_back(square);
    } else if (keys_[square] <= key + 1) {
      return;
    }
    keys_[square] = key + 1;
    queue_.Push({key, square});
  }

  TileRelaxers relaxers_ = TileRelaxers::Best();
  std::optional<Space> space_;
  std::optional<grid::Layout> layout_;  // Of the last search, which may have outlived its space.
  grid::Flow flow_ = grid::Flow::kForward;
  grid::Cell last_;  // The origin of the last square.
  int row_bits_ = 0;
  bool wide_ = false;
  Cost budget_ = 0;
  Cost now_ = 0;
  bool link_too_dear_ = false;
  int64_t visits_ = 0;

  ZeroedArray<int32_t> narrow_fuel_;  // By node, as is the wide.
  ZeroedArray<int64_t> wide_fuel_;
  ZeroedArray<Cost> keys_;  // By square: one more than its key, or kIdle, or 0 if never queued.
  std::vector<uint32_t> touched_;
  std::vector<Node> links_due_;
  RadixHeap queue_;
};

}  // namespace keiro::search
