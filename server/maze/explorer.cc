#include "server/maze/explorer.h"

#include <utility>

namespace keiro::maze {

Explorer::Explorer(Strategy strategy, uint64_t seed, std::optional<Voxel> exit)
    : tactics_(strategy == Strategy::kScout || strategy == Strategy::kHoming
                   ? MakeScout(chart_, exit, seed)
                   : MakeTremaux(chart_, strategy, seed)) {}

std::optional<Direction> Explorer::Step(const Sight& sight) {
  if (sight == sight_) return step_;
  const bool stays = sight_.has_value() && sight.place == sight_->place;
  const bool expected = step_.has_value() && sight.place == sight_->place + kOffsets[*step_];
  const bool was_at_exit = sight_.has_value() && sight_->is_exit;
  // The game may take its unit back to the start, though it was to walk on past the exit.
  if (was_at_exit && !stays && !expected && step_.has_value()) EndTrip();
  if (in_trip_ && !stays) ++steps_;
  sight_ = sight;
  here_ = expected ? chart_.Beyond(here_, *step_) : chart_.SpotAt(sight.place);
  const bool overturned = chart_.Enter(here_, sight.doors);
  has_changed_ |= overturned;
  if (overturned || !expected || sight.is_exit) is_shut_in_ = false;

  if (sight.is_exit && (!in_trip_ || here_ != exit_)) {
    exit_ = here_;
    if (in_trip_) EndTrip();
    return step_ = std::nullopt;
  }
  const bool exit_is_gone = here_ == exit_ && !sight.is_exit;
  if (exit_is_gone) exit_ = kNowhere;
  if (!std::exchange(in_trip_, true) || exit_is_gone) tactics_->BeginTrip(here_, exit_);
  if (overturned || !expected) tactics_->Reconsider();
  step_ = tactics_->Choose(here_);
  if (!step_.has_value()) sight.is_exit ? EndTrip() : LookAgain();
  return step_;
}

void Explorer::LookAgain() {
  is_shut_in_ = true;
  if (!has_changed_) return;
  chart_.DoubtAllBut(here_);
  tactics_->Reconsider();
  step_ = tactics_->Choose(here_);
}

void Explorer::EndTrip() {
  in_trip_ = false;
  const int64_t length = std::exchange(steps_, 0);
  if (finished_.trips > 0 && length == finished_.route) {
    ++repeats_;
    return;
  }
  // The repeats so far turn out not to have been the last.
  finished_.total += repeats_ * finished_.route + length;
  if (finished_.trips == 0) finished_.first_trip = length;
  finished_.trips += std::exchange(repeats_, 0) + 1;
  finished_.route = length;
}

Exploration Explorer::exploration() const {
  Exploration exploration = finished_;
  exploration.total += steps_;
  exploration.entered = chart_.entered();
  const int dimensions = chart_.has_floors() ? 3 : 2;
  if (is_shut_in_) {
    exploration.status = Exploration::Status::kUnreachable;
  } else if (repeats_ + 1 >= 2 * dimensions - 1) {
    exploration.status = Exploration::Status::kConverged;
  }
  return exploration;
}

}  // namespace keiro::maze
