// Highway compiles this file once for each instruction set, and picks one at run time.

#include "server/grid/terrain_set.h"

#include <cstddef>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/grid/terrain_set.cc"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace keiro::grid::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

uint64_t Members(const uint8_t* table, const Terrain* cells) {
  uint64_t members = 0;
#if HWY_TARGET == HWY_SCALAR  // It has no table look-up.
  for (int i = 0; i < 64; ++i) {
    members |=
        static_cast<uint64_t>(table[cells[i] / 128 * 16 + cells[i] % 16] >> cells[i] / 16 % 8 & 1)
        << i;
  }
#else
  alignas(16) static constexpr std::array<uint8_t, 16> kBits = {1, 2, 4, 8, 16, 32, 64, 128,
                                                                1, 2, 4, 8, 16, 32, 64, 128};
  const hn::CappedTag<uint8_t, 64> tag;
  for (size_t first = 0; first < 64; first += hn::Lanes(tag)) {
    const auto terrain = hn::LoadU(tag, cells + first);
    const auto low = hn::And(terrain, hn::Set(tag, 15));
    const auto row = hn::IfThenElse(hn::TestBit(terrain, hn::Set(tag, 128)),
                                    hn::TableLookupBytes(hn::LoadDup128(tag, table + 16), low),
                                    hn::TableLookupBytes(hn::LoadDup128(tag, table), low));
    const auto bit =
        hn::TableLookupBytes(hn::LoadDup128(tag, kBits.data()), hn::ShiftRight<4>(terrain));
    uint64_t found = 0;
    hn::StoreMaskBits(tag, hn::TestBit(row, bit), reinterpret_cast<uint8_t*>(&found));
    members |= found << first;
  }
#endif
  return members;
}

auto ChooseMembers() { return &Members; }

}  // namespace keiro::grid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keiro::grid {

HWY_EXPORT(ChooseMembers);  // NOLINT(modernize-avoid-c-arrays): the macro's own table.

TerrainSet::TerrainSet() : members_(HWY_DYNAMIC_DISPATCH(ChooseMembers)()) {}

}  // namespace keiro::grid
#endif
