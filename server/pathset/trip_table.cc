#include "server/pathset/trip_table.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "absl/container/inlined_vector.h"
#include "server/pathset/opening.h"
#include "server/search/interrupt.h"

namespace keiro::pathset {
namespace {

using grid::Cell;
using grid::TileCells;
using route::PathStatus;
using search::Interrupt;

// Past this many cells, walking a path is cheaper than asking about each of them.
constexpr int kFewFlips = 16;

// A search with landmarks costs about as much as flooding this many cells.
constexpr int64_t kCellsPerSearch = 1500;

// What updating a trip costs beside its search, in nodes.
constexpr int64_t kEffortPerRow = 8;

constexpr grid::Cost kCutOff = std::numeric_limits<grid::Cost>::max();

// 0 with an end that is blocked, when only a change to that very cell matters.
grid::Cost CostToBeat(const route::Answer& answer) {
  return answer.status == PathStatus::kUnreachable ? kCutOff : answer.cost;
}

}  // namespace

Slot TripTable::Add(Cell start, Cell goal) {
  if (free_.empty()) {
    free_.push_back(static_cast<Slot>(rows_.size()));
    rows_.emplace_back();
    records_.emplace_back();
  }
  const Slot slot = free_.back();
  free_.pop_back();
  rows_[slot].unsettled_index = static_cast<uint32_t>(unsettled_.size());
  unsettled_.push_back(slot);
  rows_[slot].outdated = true;
  MoveStart(slot, start);
  MoveGoal(slot, goal);
  return slot;
}

void TripTable::Remove(Slot slot) {
  Unsettle(slot);
  LeaveUnsettled(slot);
  trip_bytes_ -= rows_[slot].bytes();
  errands_ -= rows_[slot].errand == nullptr ? 0 : 1;
  rows_[slot] = {};
  records_[slot] = {};
  free_.push_back(slot);
}

void TripTable::SetWish(Slot slot, std::shared_ptr<const Wish> wish) {
  Row& row = rows_[slot];
  if (wish == nullptr || row.wish == nullptr ? wish == row.wish : *wish == *row.wish) return;
  trip_bytes_ -= row.bytes();
  row.wish = std::move(wish);
  trip_bytes_ += row.bytes();
  Disturb(slot).outdated = true;
}

Course TripTable::CourseOf(Slot slot) const {
  if (const Row& row = rows_[slot]; behind_ && row.disturbed)
    return {row.start, row.goal, {PathStatus::kLimitReached}, row.searches};
  return Row::Visit(rows_[slot], [&](const auto& trip) {
    return Course{trip.start(), trip.goal(), trip.answer(), rows_[slot].searches};
  });
}

size_t TripTable::Row::bytes() const {
  return Visit(*this, [](const auto& own) { return own.bytes(); }) +
         (wish == nullptr ? 0 : wish->bytes());
}

TripTable::Row& TripTable::Disturb(Slot slot) {
  if (!std::exchange(rows_[slot].disturbed, true)) disturbed_.push_back(slot);
  return rows_[slot];
}

void TripTable::Unsettle(Slot slot) {
  if (rows_[slot].unsettled_index != kSettled) return;
  index_.Remove(slot);
  rows_[slot].unsettled_index = static_cast<uint32_t>(unsettled_.size());
  unsettled_.push_back(slot);
}

void TripTable::LeaveUnsettled(Slot slot) {
  const uint32_t index = rows_[slot].unsettled_index;
  unsettled_[index] = unsettled_.back();
  rows_[unsettled_[index]].unsettled_index = index;
  unsettled_.pop_back();
  rows_[slot].unsettled_index = kSettled;
}

void TripTable::Update(const route::View& view, size_t most_bytes, Scratch& scratch,
                       absl::FunctionRef<void(Slot, Repair)> repaired) {
  // What was left undone was doubted for one edit, against a path that may not have survived it.
  const bool doubly_behind = behind_ && view.board().map().id() != map_.id();
  Follow(view, scratch);
  for (const Slot slot : doubly_behind ? disturbed_ : std::span<const Slot>()) {
    if (rows_[slot].disturbed) rows_[slot].doubts = {.cut = true, .shortcut = true};
  }
  auto next = disturbed_.begin();
  while (next != disturbed_.end() && UpdateRow(*next, view, most_bytes, scratch, repaired)) ++next;
  disturbed_.erase(disturbed_.begin(), next);
  behind_ = !disturbed_.empty();
  Interrupt::ForgiveShortage();
}

void TripTable::RetryStarved() {
  starved_ = false;
  for (Slot slot = 0; slot < rows_.size(); ++slot) {
    if (std::exchange(rows_[slot].starved, false)) Disturb(slot).outdated = true;
  }
}

bool TripTable::UpdateRow(Slot slot, const route::View& view, size_t most_bytes, Scratch& scratch,
                          absl::FunctionRef<void(Slot, Repair)> repaired) {
  Row& row = rows_[slot];
  if (!row.disturbed) return true;  // It has been removed.
  if (Interrupt::Raised() && !Interrupt::ForgiveShortage()) return false;

  const size_t bytes_before = row.bytes();
  const int64_t effort_before = scratch.effort;
  if (std::exchange(row.outdated, false)) Renew(slot, *rules_);
  const Doubts doubts = std::exchange(row.doubts, {});
  Repair repair = Row::Visit(
      row, [&](auto& trip) { return trip.Update(view, row.start, row.goal, doubts, scratch); });
  const bool interrupted = Interrupt::Raised();
  if (interrupted) repair = Repair::kPlanned;
  if (repair >= Repair::kSurvivor) Unsettle(slot);
  if (row.errand != nullptr && row.unsettled_index != kSettled) LeaveUnsettled(slot);
  trip_bytes_ -= bytes_before;
  const bool too_large =
      repair != Repair::kNone && row.bytes() > bytes_before && bytes() + row.bytes() > most_bytes;
  if (interrupted || too_large) Row::Visit(row, [](auto& trip) { trip.GiveUp(); });
  trip_bytes_ += row.bytes();
  if (interrupted && !Interrupt::ForgiveShortage()) return false;

  row.disturbed = false;
  Interrupt::Poll(kEffortPerRow + scratch.effort - effort_before);
  if (repair == Repair::kNone) return true;
  if (repair == Repair::kPlanned || too_large)
    row.starved = interrupted || (too_large && Interrupt::SpareBytes() < most_bytes);
  starved_ = starved_ || row.starved;
  row.searches += repair == Repair::kPlanned ? 1 : 0;
  const Time proven =
      doubts.shortcut || repair == Repair::kPlanned ? history_.now() : records_[slot].proven;
  // An errand's trip has no cost, so no opening is tried against it.
  records_[slot] = {row.start, row.goal, CostToBeat(row.trip.answer()), proven};
  repaired(slot, repair);
  return true;
}

// Moves on to the view's version, and disturbs the rows that may no longer be exact.
void TripTable::Follow(const route::View& view, Scratch& scratch) {
  const grid::Board& board = view.board();
  if (rules_.has_value() && board.map().id() == map_.id()) return;
  const grid::Map before = std::exchange(map_, board.map());

  if (!rules_.has_value() || (!map_.PricedAlike(before) && board.rules() != *rules_)) {
    rules_ = board.rules();
    history_ = {};
    for (Slot slot = 0; slot < rows_.size(); ++slot) {
      if (rows_[slot].searches > 0 || rows_[slot].disturbed) Disturb(slot).outdated = true;
    }
    return;
  }
  if (rules_->plain()) {
    absl::InlinedVector<TileCells, 4> flips;
    ForEachFlip(before, map_, *rules_, [&](TileCells cells) { flips.push_back(cells); });
    DoubtCutPaths(flips);
    DoubtBeatenPaths(view, history_.Follow(board, flips), scratch);
  }
  if (errands_ == 0) return;
  const Upheaval upheaval(before, board);
  for (Slot slot = 0; slot < rows_.size(); ++slot) {
    if (rows_[slot].errand == nullptr) continue;
    const Doubts doubts = rows_[slot].errand->DoubtsAfter(upheaval);
    if (doubts.cut || doubts.shortcut) Disturb(slot).doubts = doubts;
  }
}

// Gives a row a trip, or an errand, that has yet to be planned.
void TripTable::Renew(Slot slot, const grid::Rules& rules) {
  Row& row = rows_[slot];
  errands_ -= row.errand == nullptr ? 0 : 1;
  row.trip = {};
  row.errand = row.wish == nullptr && rules.plain() ? nullptr : std::make_unique<Errand>(row.wish);
  errands_ += row.errand == nullptr ? 0 : 1;
}

void TripTable::DoubtCutPaths(std::span<const TileCells> flips) {
  int count = 0;
  for (const TileCells& cells : flips) {
    index_.ForEachUnder(cells, [&](Slot slot) { Disturb(slot).doubts.cut = true; });
    count += std::popcount(cells.bits);
  }
  for (const Slot slot : unsettled_) {
    const Row& row = rows_[slot];
    bool cut = count > kFewFlips || (count > 0 && row.disturbed);
    for (size_t tile = 0; tile < flips.size() && !cut; ++tile) {
      flips[tile].ForEach([&](Cell cell) { cut |= row.trip.Touches(cell); });
    }
    if (cut) Disturb(slot).doubts.cut = true;
  }
}

void TripTable::DoubtBeatenPaths(const route::View& view, std::span<const Opened> opened,
                                 Scratch& scratch) {
  if (opened.empty() || rows_.size() == free_.size()) return;
  // The bounds are on a trip's old ends. They hold for a part of its path only if the rest stands.
  for (const Slot slot : disturbed_) {
    Row& row = rows_[slot];
    row.doubts.shortcut |= row.errand == nullptr && row.doubts.cut &&
                           (row.start != row.trip.start() || row.goal != row.trip.goal());
  }
  // Walls that the landmarks were built with would only weaken them by standing ajar.
  const presearch::Landmarks* landmarks = view.indexes().landmarks.get();
  if (landmarks != nullptr) history_.KeepOnly(landmarks->covered());
  const Ground ground(history_.Ajar(view.board()), view.board().rule(), landmarks);
  const int64_t cells_per_search =
      view.landmarks() == nullptr ? 3 * kCellsPerSearch : kCellsPerSearch;
  std::vector<Slot> suspects;
  for (const auto& [cells, closed] : opened) {
    const Opening opening(ground, cells);
    suspects.clear();
    for (Slot slot = 0; slot < records_.size(); ++slot) {
      const auto& [start, goal, cost, proven] = records_[slot];
      if (cost == 0 || closed > proven || opening.FreeBound(start, goal) >= cost) continue;
      if (cost == kCutOff) {
        Disturb(slot).doubts.shortcut = true;  // Its regions answer sooner than any bound.
      } else if (opening.LandmarkBound(start, goal) < cost) {
        suspects.push_back(slot);
      }
    }
    if (std::ssize(suspects) * cells_per_search > map_.extent().cells()) {
      opening.Flood(scratch.flooded);
      std::erase_if(suspects, [&](Slot slot) {
        const Record& record = records_[slot];
        return opening.FloodedBound(scratch.flooded, record.start, record.goal) >= record.cost;
      });
    }
    for (const Slot slot : suspects) Disturb(slot).doubts.shortcut = true;
  }
}

void TripTable::Settle(Slot slot, const route::View& view, size_t most_set_bytes,
                       Scratch& scratch) {
  Row& row = rows_[slot];
  if (row.unsettled_index != kSettled) {
    LeaveUnsettled(slot);
    index_.Add(slot, row.trip, map_.extent());
  }
  if (!row.trip.set().has_value()) BuildSet(row, view, most_set_bytes, scratch);
}

void TripTable::Complete(Slot slot, const route::View& view, size_t most_set_bytes,
                         Scratch& scratch) {
  Row& row = rows_[slot];
  const bool whole = row.trip.set().has_value() && row.trip.set()->complete();
  if (!whole || row.set_built < history_.last_opening())
    BuildSet(row, view, most_set_bytes, scratch);
}

void TripTable::BuildSet(Row& row, const route::View& view, size_t most_bytes, Scratch& scratch) {
  if (row.trip.answer().status != PathStatus::kFound) return;
  trip_bytes_ -= row.trip.bytes();
  row.trip.BuildSet(view, most_bytes, scratch);
  trip_bytes_ += row.trip.bytes();
  row.set_built = history_.now();
}

size_t TripTable::bytes() const {
  const size_t rows = rows_.size() - free_.size();
  return rows * BytesPerTrip() + trip_bytes_ + index_.bytes();
}

}  // namespace keiro::pathset
