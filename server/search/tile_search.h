#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "server/grid/footing.h"
#include "server/search/graph.h"
#include "server/search/interrupt.h"
#include "server/search/radix_heap.h"
#include "server/search/space.h"
#include "server/search/tile_relaxer.h"
#include "server/search/zeroed_array.h"

namespace keiro::search {

// The sides of a square, clockwise from the east, and a cost for each.
inline constexpr std::array<uint64_t, 4> kSquareSides = {
    grid::kFirstColumn << 7, uint64_t{0xFF} << 56, grid::kFirstColumn, 0xFF};
using SideCosts = std::array<Cost, 4>;

// Steers a TileSearch.
// - `Bound(cell, cost)` is a lower bound on any wanted path that gets to a cell at that cost.
// - `AddBounds(cells, sides)` is given the least cost among `cells` on each side of their square,
// or
//   kEndless, and raises each to such a bound for all of them.
// - `Gained(cells)` tells of cells whose costs fell, and `Restart()` that all have been forgotten.
// - `IsOver(bound)` says whether all that is wanted is known, given that no path that has yet to be
//   found is below `bound`.
// - `IsLoose()` says whether its bounds are so loose that rounding them down costs little.
template <typename G>
concept TileGuide = requires(G guide, grid::TileCells cells, Cost cost, SideCosts sides) {
  { guide.Bound(cells.origin, cost) } -> std::convertible_to<Cost>;
  guide.AddBounds(cells, sides);
  guide.Gained(cells);
  guide.Restart();
  { guide.IsLoose() } -> std::convertible_to<bool>;
  { guide.IsOver(cost) } -> std::convertible_to<bool>;
};

// A TileGuide that leads nowhere in particular, and never stops.
struct Unguided {
  static bool IsLoose() { return true; }
  static void Restart() {}
  static Cost Bound(grid::Cell /*cell*/, Cost cost) { return cost; }
  static void AddBounds(grid::TileCells /*cells*/, SideCosts& /*sides*/) {}
  static void Gained(grid::TileCells /*cells*/) {}
  static bool IsOver(Cost /*bound*/) { return false; }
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
  // If it is interrupted they mean nothing.
  template <TileGuide G>
  void Search(const Space& space, grid::Flow flow, std::span<const Node> sources, Cost most,
              G& guide) {
    // Narrow lanes are twice as quick, and nearly always enough.
    for (bool wide = !space.ways.rules().weights.small();; wide = true) {
      Begin(space, flow, most, wide, guide.IsLoose());
      guide.Restart();
      for (const Node source : sources) {
        if (Interrupt::Poll(1, FilledBytes())) return;
        Arrive(source, 0, guide);
      }
      FollowLinks(guide);
      if (Run(guide) || budget_ > most || !RanShort()) return;
    }
  }

  // What the last search found for a cell, or kEndless.
  Cost CostAt(Node node) const {
    const Cost fuel = FuelAt(node);
    return fuel == 0 ? grid::kEndless : budget_ - fuel;
  }

  // Visits the cells that it reached, a square at a time. This and the next can be interrupted.
  void ForEachReached(absl::FunctionRef<void(grid::TileCells)> visit) const;

  // For each node from `first` to `last`, which span the cells that it reached: the MoveOf a step
  // back toward a source, or kNoStep, or kUnreached.
  std::vector<uint8_t> StepsBack(Node first, Node last) const;

  // The cells that it has worked on, and the nodes that A* would reach in about the same time.
  int64_t cells() const { return visits_ * kStride * kStride; }
  int64_t effort() const { return visits_ * kEffortPerVisit; }
  size_t bytes() const { return touched_.capacity() * kBytesPerSquare; }

 private:
  static constexpr int kStride = grid::kTileSide - 1;  // From one square to the next.
  static constexpr size_t kBytesPerSquare = sizeof(int32_t) * kStride * kStride;
  static constexpr int64_t kEffortPerVisit = 3;
  static constexpr int64_t kVisitsPerPoll = Interrupt::kWorkPerPoll / kEffortPerVisit;
  // The urgency of a square that has never been queued, and of one that has since been visited.
  static constexpr Cost kUntouched = 0;
  static constexpr Cost kIdle = 1;

  size_t FilledBytes() const { return touched_.size() * kBytesPerSquare; }
  Cost FuelAt(Node node) const { return wide_ ? wide_fuel_[node] : narrow_fuel_[node]; }
  void Begin(const Space& space, grid::Flow flow, Cost most, bool wide, bool coarse);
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

  // Returns whether the guide or an interrupt ended it.
  template <typename G>
  bool Run(G& guide) {
    while (!queue_.empty()) {
      const auto [key, square] = queue_.Pop();
      if (urgencies_[square] != UrgencyOf(key)) continue;  // It has been visited since.
      if (guide.IsOver(key << key_shift_)) return true;
      urgencies_[square] = kIdle;
      now_ = key;
      Visit(square, guide);
      if (visits_ % kVisitsPerPoll == 0 && Interrupt::Poll(Interrupt::kWorkPerPoll, FilledBytes()))
        return true;
    }
    return guide.IsOver(budget_);
  }

  template <typename G>
  void Visit(uint32_t square, G& guide) {
    const grid::Cell origin = OriginOf(square);
    ++visits_;
    const auto [gained, most_fuel] =
        WorkOn(origin, [](const auto& relaxer, const auto& work) { return relaxer.relax(work); });
    if (gained == 0) return;
    guide.Gained({origin, gained});

    // Which neighbours to queue is worked out with no branch, since no processor could predict it.
    const std::array<bool, 4> at_edge = {origin.x == last_.x, origin.y == last_.y, origin.x == 0,
                                         origin.y == 0};
    SideCosts sides;
    for (int side = 0; side < 4; ++side) {
      const Cost fuel = at_edge[side] ? 0 : most_fuel[side];
      sides[side] = fuel == 0 ? grid::kEndless : budget_ - fuel;
    }
    guide.AddBounds({origin, gained}, sides);
    // Among equal keys the last comes first, and a square is best visited after those beside it.
    std::array<Cost, 8> keys;
    unsigned due = 0;
#pragma GCC unroll 8
    for (int way = 0; way < 8; ++way) {
      const int side = way % 4;
      const int other = way < 4 ? (side + 1) % 4 : side;
      const Cost bound = std::max(sides[side], sides[other]);
      const bool shares =
          ((gained & kSquareSides[side] & kSquareSides[other]) != 0) & (bound < grid::kEndless);
      keys[way] = KeyOf(bound);
      const Cost urgency = urgencies_[square + (neighbours_[way] & -static_cast<uint32_t>(shares))];
      due |= static_cast<unsigned>(shares & (UrgencyOf(keys[way]) > urgency)) << way;
    }
    for (; due != 0; due &= due - 1) {
      Enqueue(square + neighbours_[std::countr_zero(due)], keys[std::countr_zero(due)]);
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
    const Cost key = KeyOf(guide.Bound(cell, cost));
    for (int y = std::max(cell.y - 1, 0) / kStride; y <= std::min(cell.y, last_.y) / kStride; ++y) {
      for (int x = std::max(cell.x - 1, 0) / kStride; x <= std::min(cell.x, last_.x) / kStride;
           ++x) {
        if (UrgencyOf(key) > urgencies_[SquareOf({x, y})]) Enqueue(SquareOf({x, y}), key);
      }
    }
    if (space_->ways.IsLinkEnd(node)) links_due_.push_back(node);
  }

  // Coarse keys spare the queue. Whatever is found now was bounded by `now_` too.
  Cost KeyOf(Cost bound) const { return std::max(bound >> key_shift_, now_); }
  static Cost UrgencyOf(Cost key) { return grid::kEndless - key; }

  void Enqueue(uint32_t square, Cost key) {
    if (urgencies_[square] == kUntouched) touched_.push_back(square);
    urgencies_[square] = UrgencyOf(key);
    queue_.Push({key, square});
  }

  TileRelaxers relaxers_ = TileRelaxers::Best();
  std::optional<Space> space_;
  std::optional<grid::Layout> layout_;  // Of the last search, which may have outlived its space.
  grid::Flow flow_ = grid::Flow::kForward;
  grid::Cell last_;  // The origin of the last square.
  int row_bits_ = 0;
  std::array<uint32_t, 8> neighbours_ = {};  // Their offsets: the corners, and then the sides.
  int key_shift_ = 0;
  bool wide_ = false;
  Cost budget_ = 0;
  Cost now_ = 0;
  bool link_too_dear_ = false;
  int64_t visits_ = 0;

  ZeroedArray<int32_t> narrow_fuel_;  // By node, as is the wide.
  ZeroedArray<int64_t> wide_fuel_;
  ZeroedArray<Cost> urgencies_;  // By square.
  std::vector<uint32_t> touched_;
  std::vector<Node> links_due_;
  RadixHeap queue_;
};

}  // namespace keiro::search
