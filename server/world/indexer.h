#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>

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

// Keeps the indexes of one profile of one map up with its edits: it runs the chores of an IndexPlan
// in the background, one at a time.
//
// Queries never wait for it: they read views, which use whatever has been published and still
// holds. Thread-safe.
class Indexer : public std::enable_shared_from_this<Indexer> {
 public:
  Indexer(grid::Map map, const grid::Profile& profile, const IndexResources& resources);

  route::ViewPool& views() { return views_; }

  // As the last chore left things.
  IndexReport Report(const grid::Map& map);

  // Asks for every index of `map`, and waits at most `patience`. Returns whether they are ready, or
  // were cancelled.
  bool Await(const grid::Map& map, Clock::duration patience);

  // Stops the work in hand, for good.
  void Cancel();

  // Notes the map's next version.
  void Follow(const grid::Map& map, Clock::time_point now);

  // Notes how many nodes some searches reached, and whether landmarks guided them.
  void Charge(int64_t effort, bool guided);

 private:
  void Schedule();  // With `mutex_` held.
  void Run();

  Background& background_;
  route::ViewPool views_;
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
};

}  // namespace keiro::world
