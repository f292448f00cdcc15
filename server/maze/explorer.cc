#include "server/maze/explorer.h"

#include <utility>

namespace keiro::maze {

Explorer::Explorer(Strategy strategy, uint64_t seed, std::optional<Voxel> exit)
    : tactics_(strategy == Strategy::kScout || strategy == Strategy::kHoming
                   ? MakeScout(chart_, exit, seed)
                   : MakeTremaux(chart_, strategy, seed)) {}

std::optional<Direction> Explorer::Step(const Sight& sight) {
  if (sight == sight_) return step_;
  const bool expected = step_.has_value() && sight.place == sight_->place + kOffsets[*step_];
  const bool begins = !sight_.has_value() || (sight_->is_exit && !expected);
  if (begins && step_.has_value()) EndTrip();  // The game would not let its unit walk on.
  if (!begins && sight.place != sight_->place) ++steps_;
  sight_ = sight;
  here_ = expected ? chart_.Beyond(here_, *step_) : chart_.SpotAt(sight.place);
  const bool overturned = chart_.Enter(here_, sight.doors);

  if (sight.is_exit && (begins || here_ != exit_)) {
    exit_ = here_;
    step_.reset();
  } else {
    const bool exit_is_gone = here_ == exit_ && !sight.is_exit;
    if (exit_is_gone) exit_ = kNowhere;
    if (begins || exit_is_gone) tactics_->BeginTrip(here_, exit_);
    if (overturned || !expected) tactics_->Reconsider();
    step_ = tactics_->Choose(here_);
  }
  if (sight.is_exit && !step_.has_value()) EndTrip();
  return step_;
}

void Explorer::EndTrip() {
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
  if (sight_.has_value() && !sight_->is_exit && !step_.has_value()) {
    exploration.status = Exploration::Status::kUnreachable;
  } else if (repeats_ + 1 >= 2 * dimensions - 1) {
    exploration.status = Exploration::Status::kConverged;
  }
  return exploration;
}

}  // namespace keiro::maze
