#include "server/route/pocket.h"

#include "server/search/interrupt.h"

namespace keiro::route {
namespace {

constexpr int64_t kEffortPerFloodEffort = 16;
constexpr int64_t kGrowthPerLook = 4;

struct Rationed : search::Unguided {
  bool IsOver(grid::Cost /*bound*/) const { return search.effort() > most_effort; }

  const search::TileSearch& search;
  int64_t most_effort;
};

}  // namespace

bool Pocket::Look(int64_t effort) {
  Rationed guide = {{}, flood_, effort / kEffortPerFloodEffort};
  flood_.Search(space_, grid::Flow::kBackward, ends_, grid::kEndless, guide);
  const bool met = flood_.CostAt(start_) != grid::kEndless;
  next_look_ = met ? INT64_MAX : kGrowthPerLook * effort;
  return !met && flood_.effort() <= guide.most_effort && !search::Interrupt::Raised();
}

}  // namespace keiro::route
