#include "server/maze/expedition.h"

#include <optional>
#include <vector>

#include "server/search/interrupt.h"

namespace keiro::maze {

absl::Status Explore(const Labyrinth& labyrinth, Strategy strategy, uint64_t seed,
                     int64_t most_steps, absl::FunctionRef<bool(const Leg&)> report) {
  using Status = Exploration::Status;
  const auto& [start, exit] = labyrinth.ends;
  Explorer explorer(strategy, seed,
                    strategy == Strategy::kHoming ? std::optional(exit) : std::nullopt);
  std::vector<Direction> steps;
  Voxel place = start;
  for (int trip = 1;;) {
    const Sight sight = {place, labyrinth.rooms.doors(labyrinth.rooms.At(place)), place == exit};
    const std::optional<Direction> step = explorer.Step(sight);
    if (search::Interrupt::Poll(1, explorer.bytes())) return search::Interrupt::Reason();

    if (!step.has_value() || most_steps == 0 || steps.size() == kStepsPerLeg) {
      Leg leg = {trip, steps, explorer.exploration()};
      Status& status = leg.exploration.status;
      if (start == exit) status = Status::kConverged;
      if (status == Status::kExploring && most_steps == 0) status = Status::kLimitReached;
      if (!report(leg)) return absl::CancelledError();
      if (status != Status::kExploring) return absl::OkStatus();
      steps.clear();
    }
    if (step.has_value()) {
      steps.push_back(*step);
      place = place + kOffsets[*step];
      --most_steps;
    } else {
      place = start;
      ++trip;
    }
  }
}

}  // namespace keiro::maze
