#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>

#include "server/grid/map.h"
#include "server/grid/profile.h"
#include "server/route/view_pool.h"
#include "server/world/background.h"
#include "server/world/memory_budget.h"

namespace keiro::world {

enum class IndexJob { kRegions, kBuild, kRepair };

// What the indexers of a server share.
struct IndexResources {
  MemoryBudget& budget;
  Background& background;
  std::function<void(IndexJob, Clock::duration)> on_job;  // Called from background threads.
};

// Keeps the indexes of one profile of one map up with its edits, in the background.
//
// Queries never wait for it: they read views, which use whatever has been published and still
// holds. Thread-safe.
class Indexer : public std::enable_shared_from_this<Indexer> {
 public:
  struct Size {
    size_t bytes = 0;
    int landmarks = 0;
  };

  // It builds nothing until Start, or until its queries have cost as much as a build would.
  Indexer(grid::Map map, const grid::Profile& profile, const IndexResources& resources);

  route::ViewPool& views() { return views_; }

  // Of the indexes, as the last job left them.
  Size size();

  void Start();

  // Stops the work in hand, for good.
  void Cancel();

  // Notes the map's next version.
  void Follow(const grid::Map& map);

  // Notes the effort of some searches. Landmarks weaken as a map changes, and are built afresh once
  // searching with the weakened ones has cost a few times what that does.
  void Charge(int64_t effort);

  // Whether the indexes have caught up with `map`, or were cancelled, waiting at most `patience`.
  bool Await(const grid::Map& map, Clock::duration patience = {});

 private:
  using SharedLandmarks = std::shared_ptr<const presearch::Landmarks>;

  void Schedule();  // With `mutex_` held.
  void Run();
  void Refresh(const grid::Map& map);
  bool Repair(const grid::Bitboard& open, SharedLandmarks& landmarks);
  void Build(const grid::Map& map, route::Indexes& indexes);
  int AffordableLandmarks(const grid::Bitboard& open) const;

  const IndexResources& resources_;
  route::ViewPool views_;
  std::stop_source stop_;

  // The effort that searches may still spend before it is worth building.
  std::atomic<int64_t> allowance_;

  // Only the running job touches this: the open cells when the landmarks were last built.
  std::optional<grid::Bitboard> built_on_;

  std::mutex mutex_;
  std::condition_variable refreshed_;
  grid::Map latest_;
  bool started_ = false;
  bool scheduled_ = false;
  std::optional<uint64_t> refreshed_edits_;
  Size size_;
  Clock::time_point rested_;
};

}  // namespace keiro::world
