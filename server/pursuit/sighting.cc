#include "server/pursuit/sighting.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/grid/map.h"
#include "server/grid/status_macros.h"
#include "server/pursuit/neighbours.h"

namespace keiro::pursuit {
namespace {

absl::Status CheckFooting(const grid::Board& board, absl::string_view who, grid::Voxel cell) {
  const grid::Shape& shape = board.map().shape();
  KEIRO_RETURN_IF_ERROR(CheckPlace(shape, who, cell));
  if (board.IsOpen(shape.CellOf(cell))) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("%s is at %s, where it cannot stand", who, grid::Describe(cell)));
}

}  // namespace

absl::Status CheckPlace(const grid::Shape& shape, absl::string_view what, grid::Voxel cell) {
  if (shape.box().Contains(cell)) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat("%s is at %s, which is not within the %s map",
                                                    what, grid::Describe(cell),
                                                    grid::Describe(shape)));
}

absl::Status PillCells::Check(const grid::Shape& shape) const {
  for (const grid::Voxel cell : pills) KEIRO_RETURN_IF_ERROR(CheckPlace(shape, "a pill", cell));
  for (const grid::Voxel cell : power_pills)
    KEIRO_RETURN_IF_ERROR(CheckPlace(shape, "a power pill", cell));
  return absl::OkStatus();
}

absl::Status Sighting::Check(const grid::Board& board, int expected_chasers) const {
  if (std::ssize(chasers) != expected_chasers) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "the tick has %d chasers, but the pursuit was opened with %d; send them all, in order",
        chasers.size(), expected_chasers));
  }
  const grid::Shape& shape = board.map().shape();
  KEIRO_RETURN_IF_ERROR(CheckFooting(board, "the target", target));
  for (size_t i = 0; i < chasers.size(); ++i) {
    const Chaser& chaser = chasers[i];
    const std::string who = absl::StrCat("chaser ", i);
    KEIRO_RETURN_IF_ERROR(CheckFooting(board, who, chaser.cell));
    if (!chaser.came_from.has_value()) continue;
    KEIRO_RETURN_IF_ERROR(
        CheckPlace(shape, absl::StrCat("the `came_from` of ", who), *chaser.came_from));
    // A door may have shut behind it.
    const grid::Cell from = shape.CellOf(*chaser.came_from);
    if (StepCount(chaser.cell - *chaser.came_from) == 1 || !board.IsOpen(from) ||
        Neighbours(board).Leads(from, shape.CellOf(chaser.cell))) {
      continue;
    }
    return absl::InvalidArgumentError(
        absl::StrFormat("%s cannot have come to %s from %s, which is not one step from it", who,
                        grid::Describe(chaser.cell), grid::Describe(*chaser.came_from)));
  }
  return pills.has_value() ? pills->Check(shape) : absl::OkStatus();
}

}  // namespace keiro::pursuit
