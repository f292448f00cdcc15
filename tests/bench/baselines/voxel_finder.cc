#include "tests/bench/baselines/voxel_finder.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>

namespace keiro::baselines {
namespace {

constexpr Cost LengthWith26Moves(Voxel offset) {
  const auto [x, y, z] = Abs(offset);
  const int most = std::max({x, y, z});
  const int least = std::min({x, y, z});
  return grid::kStraight * most + (grid::kDiagonal - grid::kStraight) * (x + y + z - most - least) +
         (grid::kSpaceDiagonal - grid::kDiagonal) * least;
}

constexpr Cost LengthWith6Moves(Voxel offset) {
  return grid::kStraight * (Abs(offset).x + Abs(offset).y + Abs(offset).z);
}

struct VoxelStep {
  Voxel offset;
  uint32_t spans = 0;  // The voxels of the 3x3x3 cube that must be open, in the order of the map.
};

// The 26 steps of a cube, or the 8 of its middle floor. The longest come last, and so win ties.
template <size_t kCount>
constexpr std::array<VoxelStep, kCount> ListVoxelSteps() {
  const auto offset_of = [](int index) {
    return Voxel{index % 3 - 1, index / 3 % 3 - 1, index / 9 - 1};
  };
  std::array<VoxelStep, kCount> steps;
  size_t count = 0;
  for (int axes = 1; axes <= 3; ++axes) {
    for (int index = 0; index < 27; ++index) {
      const Voxel offset = offset_of(index);
      if (LengthWith6Moves(offset) != axes * grid::kStraight || (kCount == 8 && offset.z != 0))
        continue;
      const grid::Box span = {Min(offset, {}), Max(offset, {})};
      VoxelStep& step = steps[count++] = {offset};
      for (int other = 0; other < 27; ++other) {
        if (span.Contains(offset_of(other))) step.spans |= 1U << other;
      }
    }
  }
  return steps;
}

constexpr auto kFlyingSteps = ListVoxelSteps<26>();
constexpr auto kLevelSteps = ListVoxelSteps<8>();

}  // namespace

VoxelFinder::VoxelFinder(const grid::Shape& shape, std::string_view cells,
                         const grid::Profile& profile)
    : lattice_(shape), profile_(profile), fits_(lattice_.nodes() / 8 + 2), search_(lattice_) {
  const int height = profile.walking.value_or(grid::Walking()).height;
  size_t index = 0;
  shape.box().ForEach([&](Voxel voxel) {
    bool fits = voxel.z + height <= shape.depth();
    for (int up = 0; fits && up < height; ++up)
      fits = profile.CanEnter(cells[index + up * shape.floor().cells()]);
    const Node node = lattice_.NodeOf(voxel);
    if (fits) fits_[node / 8] |= static_cast<uint8_t>(1U << node % 8);
    ++index;
  });
}

uint32_t VoxelFinder::FitsAround(Node node) const {
  const auto row = [&](int y) {
    const Node first = node + lattice_.OffsetOf({-1, y});
    uint16_t bits = 0;
    std::memcpy(&bits, &fits_[first / 8], sizeof bits);
    return static_cast<uint32_t>(bits) >> first % 8 & 7;
  };
  return row(-1) | row(0) << 3 | row(1) << 6;
}

template <typename Offer>
void VoxelFinder::FlyStraight(Node node, Voxel voxel, Offer offer) const {
#pragma GCC unroll 6
  for (int index = 0; index < 6; ++index) {
    const Voxel offset = kFlyingSteps[index].offset;
    const Node next = node + lattice_.OffsetOf(offset);
    if (Fits(next)) offer(next, voxel + offset, grid::kStraight);
  }
}

template <typename Offer>
void VoxelFinder::Fly(Node node, Voxel voxel, Offer offer) const {
  const Node up = lattice_.OffsetOf({0, 0, 1});
  const uint32_t open = FitsAround(node - up) | FitsAround(node) << 9 | FitsAround(node + up) << 18;
#pragma GCC unroll 26
  for (const auto& [offset, spans] : kFlyingSteps) {
    if ((open & spans) == spans)
      offer(node + lattice_.OffsetOf(offset), voxel + offset, LengthWith26Moves(offset));
  }
}

template <typename Offer>
void VoxelFinder::Walk(Node node, Voxel voxel, Offer offer) const {
  const Node up = lattice_.OffsetOf({0, 0, 1});
  for (int rise = 0; rise <= profile_.walking->step_up && Fits(node + rise * up); ++rise) {
    const Node risen = node + rise * up;
    const uint32_t open = FitsAround(risen) << 9;
    const uint32_t in_the_air = FitsAround(risen - up) << 9;
    if (rise > 0 && (open & ~in_the_air) == 0) continue;
    const int drop = rise == 0 ? profile_.walking->drop : 0;
#pragma GCC unroll 8
    for (const auto& [across, spans] : kLevelSteps) {
      if ((open & spans) != spans) continue;
      Node next = risen + lattice_.OffsetOf(across);
      int fall = 0;
      for (; fall <= drop && Fits(next - up); ++fall) next -= up;
      const Voxel offset = across + Voxel{0, 0, rise - fall};
      if (fall <= drop) offer(next, voxel + offset, LengthWith26Moves(offset));
    }
  }
}

double VoxelFinder::FindPath(Voxel start, Voxel goal) {
  const auto search = [&](auto moves, auto length) {
    const std::optional<Cost> cost = search_.AStar(
        lattice_.NodeOf(start), moves,
        [=](Node /*node*/, Voxel voxel) { return length(goal - voxel); },
        [end = lattice_.NodeOf(goal)](Node node, Voxel /*voxel*/) { return node == end; });
    return cost.has_value() ? static_cast<double>(*cost) / grid::kStraight : kNoPath;
  };
  const auto with_6 = [](Voxel offset) { return LengthWith6Moves(offset); };
  const auto with_26 = [](Voxel offset) { return LengthWith26Moves(offset); };
  if (profile_.moves == 6) return search([this](auto... move) { FlyStraight(move...); }, with_6);
  if (profile_.moves == 26) return search([this](auto... move) { Fly(move...); }, with_26);
  return search([this](auto... move) { Walk(move...); }, with_26);
}

}  // namespace keiro::baselines
