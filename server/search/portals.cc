// Highway compiles this file once for each instruction set, and picks one at run time. The compiler
// turns its loops into vector instructions.

#include "server/search/portals.h"

#include <algorithm>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/search/portals.cc"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace keiro::search::HWY_NAMESPACE {

HWY_INLINE int32_t Through(const Portals::Arrays& portals, size_t index, const grid::Box& box) {
  const auto gap = [&](int axis, int least, int most) {
    const int32_t at = portals.axes[axis][index];
    return HWY_MIN(HWY_MAX(HWY_MAX(least - at, at - most), 0), Portals::kWidestGap);
  };
  const int32_t x = gap(0, box.least.x, box.most.x);
  const int32_t y = gap(1, box.least.y, box.most.y);
  const int32_t z = gap(2, box.least.z, box.most.z);
  const int32_t most = HWY_MAX(HWY_MAX(x, y), z);
  const int32_t least = HWY_MIN(HWY_MIN(x, y), z);
  return portals.scales[0] * most + portals.scales[1] * (x + y + z - most - least) +
         portals.scales[2] * least + portals.lengths[index];
}

int32_t Shortest(const Portals::Arrays& portals, const grid::Box& positions) {
  int32_t shortest = std::numeric_limits<int32_t>::max();
  for (size_t index = 0; index < portals.size; ++index) {
    const int32_t length = Through(portals, index, positions);
    shortest = HWY_MIN(shortest, length);
  }
  return shortest;
}

int32_t Lower(const Portals::Arrays& portals, grid::Voxel place, int32_t rest,
              int32_t* HWY_RESTRICT best) {
  uint32_t least = std::numeric_limits<int32_t>::max();  // Unsigned, so that the negative lose.
  for (size_t index = 0; index < portals.size; ++index) {
    const int32_t way = Through(portals, index, {place});
    const int32_t total = HWY_MIN(way, Portals::kLongest) + rest;
    best[index] = HWY_MIN(best[index], total);
    least = HWY_MIN(least, static_cast<uint32_t>(best[index]));
  }
  return static_cast<int32_t>(least);
}

Portals::Functions ChoosePortals() { return {&Shortest, &Lower}; }

}  // namespace keiro::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keiro::search {

HWY_EXPORT(ChoosePortals);  // NOLINT(modernize-avoid-c-arrays): the macro's own table.

Portals::Portals(const grid::Rules& rules, size_t capacity)
    : functions_(HWY_DYNAMIC_DISPATCH(ChoosePortals)()),
      floor_height_(rules.motion == grid::Motion::kOnFloors ? kWidestGap : 1) {
  std::ranges::transform(rules.LengthsBySide(), scales_.begin(),
                         [](grid::Cost length) { return static_cast<int32_t>(length); });
  for (std::vector<int32_t>& axis : axes_) axis.reserve(capacity);
  lengths_.reserve(capacity);
}

void Portals::Add(grid::Voxel place, int32_t length) {
  const auto [x, y, z] = Stretched(place);
  axes_[0].push_back(x);
  axes_[1].push_back(y);
  axes_[2].push_back(z);
  lengths_.push_back(length);
}

int32_t Portals::Shortest(const grid::Box& positions) const {
  const grid::Box box = {Stretched(positions.least), Stretched(positions.most)};
  Arrays near = arrays();
  const std::vector<int32_t>& floors = axes_[2];
  if (floor_height_ == kWidestGap && (floors.front() < box.least.z || floors.back() > box.most.z)) {
    const auto first = std::ranges::lower_bound(floors, box.least.z);
    near.size = std::upper_bound(first, floors.end(), box.most.z) - first;
    for (const int32_t*& axis : near.axes) axis += first - floors.begin();
    near.lengths += first - floors.begin();
  }
  return functions_.shortest(near, box);
}

int32_t Portals::Lower(grid::Voxel place, int32_t rest, int32_t* best) const {
  return functions_.lower(arrays(), Stretched(place), rest, best);
}

}  // namespace keiro::search
#endif
