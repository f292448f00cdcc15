#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <utility>
#include <vector>

#include "server/grid/map.h"
#include "server/grid/profile.h"
#include "server/route/view_pool.h"
#include "server/world/background.h"
#include "server/world/index_builder.h"
#include "server/world/index_plan.h"

namespace keiro::world {

struct IndexReport {
  bool ready = false;  // Every index has been built on the version asked about, or a later one.
  size_t bytes = 0;
  int landmarks = 0;
  bool labels = false;
};

// Keeps the indexes of one map, under one set of rules, up with its edits: it runs the chores of an
// IndexPlan in the background, one at a time.
//
// Queries never wait for it: they read views, which use whatever has been published and still
// holds. Thread-safe.
class Indexer : public std::enable_shared_from_this<Indexer> {
 public:
  Indexer(grid::Map map, std::shared_ptr<route::ViewPool> views, const IndexResources& resources);
  ~Indexer() { views_->Forget(this); }

  // One for a fork of the latest version, which shares these views, and these indexes: the first
  // that are built, if none have been yet.
  std::shared_ptr<Indexer> Fork();

  const grid::Rules& rules() const { return views_->rules(); }

  // A view of `map` with the latest indexes.
  route::ViewPool::Lease Open(const grid::Map& map);

  // As the last chore left things.
  IndexReport Report(const grid::Map& map);

  // Asks for every index of `map`, and waits at most `patience`. Returns whether they are ready, or
  // were cancelled.
  bool Await(const grid::Map& map, Clock::duration patience);

  // Whether it has neither finished a chore nor been charged for a search, and no fork awaits it.
  bool IsUntouched();

  // Stops the work in hand, for good.
  void Cancel();

  // Notes the map's latest version.
  void Follow(const grid::Map& map, Clock::time_point now);

  // Notes how long some searches took, and whether landmarks guided them.
  void Charge(Clock::duration cost, bool guided);

 private:
  void Schedule();  // With `mutex_` held.
  void Run();
  void Publish(const grid::Map& map, const route::Indexes& indexes);
  void Bequeath();  // With `mutex_` held.

  const IndexResources& resources_;
  const std::shared_ptr<route::ViewPool> views_;
  IndexBuilder builder_;  // Only the running chore touches it.
  std::stop_source stop_;

  std::mutex mutex_;
  std::condition_variable completed_;
  grid::Map latest_;
  IndexPlan plan_;
  std::optional<Clock::time_point> posted_;      // When the earliest job in the background is due.
  std::optional<std::stop_source> stop_labels_;  // Set while a chore runs.
  std::optional<uint64_t> begun_edits_;      // Of the version that everything was last begun on,
  std::optional<uint64_t> completed_edits_;  // and completed on.
  IndexReport report_;
  route::Indexes indexes_;
  bool searched_ = false;
  bool indexed_ = false;  // Once a chore has ended, here or on the map that this was forked from.

  // The forks that are waiting for indexes, and the versions that they were made from.
  std::vector<std::pair<std::weak_ptr<Indexer>, uint64_t>> heirs_;
};

}  // namespace keiro::world
