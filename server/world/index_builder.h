#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

#include "absl/functional/function_ref.h"
#include "server/grid/map.h"
#include "server/route/view.h"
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
  using Publish = absl::FunctionRef<void(const route::Indexes&)>;

  explicit IndexBuilder(const IndexResources& resources) : resources_(resources) {}

  // `stop` cancels everything, and `stop_labels` the labels, which the next edit makes useless.
  IndexPlan::Costs Do(Chore chore, const grid::Board& board, route::Indexes indexes,
                      Publish publish, const std::stop_token& stop,
                      const std::stop_token& stop_labels);

 private:
  // One chore's state.
  struct Work;

  bool Repair(Work& work);
  void BuildLandmarks(Work& work, const grid::Ways& ways, const grid::RegionLabels& regions);
  void Renew(Work& work);
  void BuildLabels(Work& work, const std::stop_token& stop);
  int AffordableLandmarks(const grid::Ways& ways) const;

  const IndexResources& resources_;
  bool repaired_ = true;              // Unless the landmarks are as this built them.
  std::optional<grid::Ways> lately_;  // The moves at any catch-up since they were last renewed.
};

}  // namespace keiro::world
