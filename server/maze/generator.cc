#include "server/maze/generator.h"

#include <algorithm>
#include <bit>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/grid/map.h"
#include "server/grid/status_macros.h"
#include "server/maze/carvers.h"
#include "server/search/interrupt.h"

namespace keiro::maze {
namespace {

constexpr size_t kWorkingBytesPerRoom = 10;

void Carve(const Recipe& recipe, Rooms& rooms, Random& random) {
  switch (recipe.generator) {
    case Generator::kAldousBroder:
      return CarveAldousBroder(rooms, random);
    case Generator::kDivision:
      return CarveDivision(rooms, random);
    case Generator::kGrowingTree:
      return CarveGrowingTree(rooms, recipe.branching, random);
    case Generator::kKruskal:
      return CarveKruskal(rooms, random.Bits());
    case Generator::kPrim:
      return CarvePrim(rooms, random);
    case Generator::kSidewinder:
      return CarveSidewinder(rooms, random);
    case Generator::kDecoy:
      return CarveDecoy(rooms, random);
  }
}

// Opens exactly `loops` of the walls between rooms, any as likely as another.
absl::Status AddLoops(int64_t loops, Rooms& rooms, Random& random) {
  const auto walls_of = [&](Room room) {
    return rooms.Neighbours(room) & ~rooms.doors(room) & (Way(kEast) | Way(kSouth) | Way(kUp));
  };
  int64_t walls = 0;
  rooms.ForEach([&](Room room) { walls += std::popcount(walls_of(room)); });
  if (loops > walls) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "the maze cannot have %d more loops: it has only %d walls between rooms", loops, walls));
  }
  rooms.ForEach([&](Room room) {
    ForEachWay(walls_of(room), [&](Direction direction) {
      if (random.Below(walls--) >= loops) return;
      rooms.Open(room, direction);
      --loops;
    });
  });
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<grid::Shape> ShapeOf(const Recipe& recipe) {
  const auto refuse = [&](const auto&... why) {
    return absl::InvalidArgumentError(
        absl::StrCat("a maze cannot be ",
                     grid::DescribeSize(recipe.width, recipe.height, recipe.depth), why...));
  };
  if (recipe.width % 2 != 1 || recipe.height % 2 != 1 || recipe.depth % 2 != 1)
    return refuse(": each side must be odd, since rooms and walls take turns inside the border");
  auto shape =
      grid::ToShape(recipe.width + 2, recipe.height + 2, recipe.depth == 1 ? 1 : recipe.depth + 2);
  if (!shape.ok()) return refuse(", since with its border ", shape.status().message());
  if (recipe.generator == Generator::kAldousBroder &&
      std::max({recipe.width, recipe.height, recipe.depth}) > kMaxAldousBroderSide) {
    return refuse(" by aldous-broder, whose limit is ", kMaxAldousBroderSide,
                  " cells a side; kruskal's mazes are much alike");
  }
  if (const bool is_chance = recipe.branching >= 0 && recipe.branching <= 1; !is_chance)
    return absl::InvalidArgumentError("branching is a chance, so it must be from 0 to 1");
  if (recipe.branching != 0 && recipe.generator != Generator::kGrowingTree)
    return absl::InvalidArgumentError("only growing-tree takes a chance of branching");
  return shape;
}

absl::StatusOr<Rooms> Generate(const Recipe& recipe) {
  KEIRO_RETURN_IF_ERROR(ShapeOf(recipe).status());
  const Voxel size = recipe.rooms();
  // A poll that is due at once claims the memory, and unlike Afford, only once for many mazes.
  if (search::Interrupt::Poll(int64_t{size.x} * size.y * size.z / 16 + 1,
                              kWorkingBytesPerRoom * size.x * size.y * size.z))
    return search::Interrupt::Reason();
  Rooms rooms(size);
  Random random(recipe.seed);
  Carve(recipe, rooms, random);
  KEIRO_RETURN_IF_ERROR(search::Interrupt::Reason());
  if (recipe.loops > 0) KEIRO_RETURN_IF_ERROR(AddLoops(recipe.loops, rooms, random));
  return rooms;
}

}  // namespace keiro::maze
