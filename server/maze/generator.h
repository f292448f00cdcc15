#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "server/maze/rooms.h"

namespace keiro::maze {

enum class Generator {
  kAldousBroder,
  kDivision,
  kGrowingTree,
  kKruskal,
  kPrim,
  kSidewinder,
  kDecoy
};

// Its walk takes time in line with the square of the longest side, and a little more.
inline constexpr int kMaxAldousBroderSide = 2001;

// All that decides a maze. One recipe gives the same maze on every platform, and in every release.
struct Recipe {
  Generator generator = Generator::kKruskal;
  // In cells inside the border, so each is odd.
  int64_t width = 1;
  int64_t height = width;
  int64_t depth = 1;
  uint64_t seed = 0;
  int64_t loops = 0;     // How many more walls to open.
  double branching = 0;  // As for CarveGrowingTree.

  bool perfect() const { return loops == 0 && generator != Generator::kDecoy; }
  // Of one that can be followed.
  Voxel rooms() const {
    const auto along = [](int64_t side) { return static_cast<int>(side / 2 + 1); };
    return {along(width), along(height), along(depth)};
  }
};

// That of its map, border included, if the recipe can be followed.
absl::StatusOr<grid::Shape> ShapeOf(const Recipe& recipe);

absl::StatusOr<Rooms> Generate(const Recipe& recipe);

}  // namespace keiro::maze
