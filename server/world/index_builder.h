#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

#include "server/grid/map.h"
#include "server/route/view_pool.h"
#include "server/world/background.h"
#include "server/world/index_plan.h"
#include "server/world/memory_budget.h"

namespace keiro::world {

enum class IndexJob { kRegions, kLandmarks, kRepair, kLabels };

// What the indexers of a server share.
struct IndexResources {
  MemoryBudget& budget;
  Background& background;
  std::function<void(IndexJob, Clock::duration)> on_job;  // Called from background threads.
};

// Does the chores of one profile within the memory budget, and publishes each index as soon as it
// is built. For one thread at a time.
class IndexBuilder {
 public:
  IndexBuilder(route::ViewPool& views, const IndexResources& resources)
      : views_(views), resources_(resources) {}

  // `stop` cancels everything, and `stop_labels` the labels, which the next edit makes useless.
  IndexPlan::Costs Do(Chore chore, const grid::Map& map, const std::stop_token& stop,
                      const std::stop_token& stop_labels);

 private:
  // One chore's state.
  struct Work;

  bool Repair(Work& work);
  void BuildLandmarks(Work& work, const grid::RegionLabels& regions);
  void Renew(Work& work);
  void BuildLabels(Work& work, const std::stop_token& stop);
  int AffordableLandmarks(const grid::Bitboard& open) const;

  route::ViewPool& views_;
  const IndexResources& resources_;
  std::optional<grid::Bitboard> built_on_;  // The cells of the landmarks, until a repair adds some.
  std::optional<grid::Bitboard> open_lately_;  // At any catch-up since they were last renewed.
};

}  // namespace keiro::world
