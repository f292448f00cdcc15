#include "server/maze/labyrinth.h"

#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "server/grid/status_macros.h"
#include "server/search/interrupt.h"

namespace keiro::maze {
namespace {

using search::Interrupt;

bool IsOpen(const grid::Ways& map, Voxel cell) {
  return map.shape().box().Contains(cell) && map.open().Has(map.NodeOf(cell));
}

absl::Status CheckEnd(const grid::Ways& map, const char* name, Voxel cell) {
  KEIRO_RETURN_IF_ERROR(grid::CheckOnMap(map.shape(), cell));
  if (IsOpen(map, cell)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("the %s, %s, is a wall; give an open cell", name, grid::Describe(cell)));
}

// Whether the only open cells are rooms, and doors between two rooms or in the border.
bool HasRooms(const grid::Ways& map, Ends ends) {
  const bool flat = map.shape().depth() == 1;
  const auto evens = [&](Voxel cell) {
    return 3 - cell.x % 2 - cell.y % 2 - (flat ? 1 : cell.z % 2);
  };
  const grid::Box box = map.shape().box();
  bool has_rooms =
      evens(ends.start) == 0 && evens(ends.goal) == 0 && evens(box.most) == (flat ? 2 : 3);
  box.ForEachRow([&](Voxel cell) {
    const int stride = evens(cell) == 3 ? 1 : 2;
    if (evens(cell) < 2) return;
    for (; has_rooms && cell.x <= box.most.x; cell.x += stride)
      has_rooms = !map.open().Has(map.NodeOf(cell));
  });
  return has_rooms;
}

}  // namespace

Ends InnerCorners(const grid::Shape& shape) {
  const Voxel most = shape.box().most;
  const int border = most.z > 0 ? 1 : 0;
  return {{1, 1, most.z - border}, {most.x - 1, most.y - 1, border}};
}

absl::StatusOr<Ends> EndsOn(const grid::Ways& map, std::optional<Voxel> start,
                            std::optional<Voxel> goal) {
  const grid::Bitboard& open = map.open();
  const auto end = static_cast<grid::Node>(open.layout().nodes());
  const grid::Node first = open.Next(0, end);
  if (first == end) return absl::FailedPreconditionError("the map has no open cell");
  const auto last = [&] {
    grid::Node node = end - 1;
    while (!open.Has(node)) --node;
    return map.VoxelOf(node);
  };
  const Ends corners = InnerCorners(map.shape());
  if (!start.has_value()) start = IsOpen(map, corners.start) ? corners.start : map.VoxelOf(first);
  if (!goal.has_value()) goal = IsOpen(map, corners.goal) ? corners.goal : last();
  KEIRO_RETURN_IF_ERROR(CheckEnd(map, "start", *start));
  KEIRO_RETURN_IF_ERROR(CheckEnd(map, "goal", *goal));
  return Ends{*start, *goal};
}

absl::StatusOr<Labyrinth> Labyrinth::Of(const grid::Ways& map, Ends ends) {
  const int stride = HasRooms(map, ends) ? 2 : 1;
  const Voxel first = stride == 1 ? Voxel{} : Voxel{1, 1, map.shape().depth() > 1 ? 1 : 0};
  const auto place_of = [&](Voxel cell) {
    return Voxel{cell.x / stride, cell.y / stride, cell.z / stride};
  };
  const Voxel size = place_of(map.shape().box().most - first) + Voxel{1, 1, 1};
  KEIRO_RETURN_IF_ERROR(Interrupt::Afford(size_t{2} * (size.x + 1) * (size.y + 1) * size.z));

  Labyrinth labyrinth = {Rooms(size), {place_of(ends.start), place_of(ends.goal)}, stride};
  Rooms& rooms = labyrinth.rooms;
  const int axes = map.rules().motion == grid::Motion::kFlying ? rooms.axes() : 2;
  rooms.box().ForEachRow([&](Voxel place) {
    if (Interrupt::Poll(size.x / 8 + 1)) return;
    for (; place.x < size.x; ++place.x) {
      const Room room = rooms.At(place);
      const grid::Node node = map.NodeOf(first + place * stride);
      for (int axis = 0; axis < axes && map.open().Has(node); ++axis) {
        const int offset = map.OffsetOf(kOffsets[Along(axis)]);
        if (rooms.Has(rooms.Beyond(room, Along(axis))) && map.open().Has(node + offset) &&
            map.open().Has(node + stride * offset))
          rooms.Open(room, Along(axis));
      }
    }
  });
  KEIRO_RETURN_IF_ERROR(Interrupt::Reason());
  return labyrinth;
}

absl::StatusOr<std::optional<int64_t>> Labyrinth::FindShortest() const {
  std::vector<bool> reached(rooms.numbers());
  std::vector<Room> front = {rooms.At(ends.start)};
  std::vector<Room> next;
  reached[front.back()] = true;
  for (int64_t steps = 0; !front.empty(); ++steps) {
    if (reached[rooms.At(ends.goal)]) return steps;
    if (Interrupt::Poll(std::ssize(front) / 4 + 1)) return Interrupt::Reason();
    for (const Room room : front) {
      ForEachWay(rooms.doors(room), [&](Direction door) {
        const Room beyond = rooms.Beyond(room, door);
        if (!reached[beyond]) next.push_back(beyond);
        reached[beyond] = true;
      });
    }
    front.swap(next);
    next.clear();
  }
  return std::nullopt;
}

}  // namespace keiro::maze
