// Highway compiles this file once for each instruction set, and picks one at run time.

#include "server/presearch/widest_gap.h"

#include <cstddef>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/presearch/widest_gap.cc"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace keiro::presearch::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <size_t kLanes>
uint32_t Widest(const uint32_t* costs, const uint32_t* low, const uint32_t* high) {
  const hn::CappedTag<uint32_t, kLanes> tag;
  auto widest = hn::Zero(tag);
  for (size_t lane = 0; lane < kLanes; lane += hn::Lanes(tag)) {
    const auto cost = hn::LoadU(tag, costs + lane);
    const auto raised = hn::Max(cost, hn::LoadU(tag, low + lane));
    const auto lowered = hn::Min(cost, hn::LoadU(tag, high + lane));
    widest = hn::Max(widest, hn::Sub(raised, lowered));
  }
  return hn::GetLane(hn::MaxOfLanes(tag, widest));
}

// Subtracts, down to 0.
template <typename Vector>
HWY_INLINE Vector Less(Vector a, Vector b) {
  return hn::Sub(hn::Max(a, b), b);
}

template <size_t kLanes>
uint32_t WidestShared(std::span<const LedCosts> arrays, const uint32_t* low, const uint32_t* high) {
  const hn::CappedTag<uint32_t, kLanes> tag;
  auto widest = hn::Zero(tag);
  for (size_t lane = 0; lane < kLanes; lane += hn::Lanes(tag)) {
    // The second is kept inverted, so that it too saturates downward.
    auto highest = hn::Zero(tag);
    auto lowest = hn::Zero(tag);
    for (const auto [costs, lead] : arrays) {
      const auto cost = hn::LoadU(tag, costs + lane);
      highest = hn::Max(highest, Less(cost, hn::Set(tag, lead)));
      lowest = hn::Max(lowest, Less(hn::Not(cost), hn::Set(tag, lead)));
    }
    widest = hn::Max(widest, hn::Max(Less(hn::LoadU(tag, low + lane), highest),
                                     Less(hn::Not(lowest), hn::LoadU(tag, high + lane))));
  }
  return hn::GetLane(hn::MaxOfLanes(tag, widest));
}

GapFunctions Choose(int lanes) {
  if (lanes == 16) return {&Widest<16>, &WidestShared<16>};
  return lanes == 8 ? GapFunctions{&Widest<8>, &WidestShared<8>}
                    : GapFunctions{&Widest<4>, &WidestShared<4>};
}

}  // namespace keiro::presearch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keiro::presearch {

HWY_EXPORT(Choose);  // NOLINT(modernize-avoid-c-arrays): the macro's own table.

GapFunctions GapFunctions::For(int lanes) { return HWY_DYNAMIC_DISPATCH(Choose)(lanes); }

}  // namespace keiro::presearch
#endif
