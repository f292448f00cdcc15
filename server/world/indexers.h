#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "server/grid/map.h"
#include "server/grid/rules.h"
#include "server/world/indexer.h"

namespace keiro::world {

// What a profile comes to on a map. Fails if the map has none of that name, or costs could
// overflow.
absl::StatusOr<grid::Rules> RulesOn(const grid::Map& map, const grid::Overrides& profile);

// A map's indexers: one for its default profile, which builds at once, and one for each other set
// of rules that has been asked for lately. Not thread-safe.
class Indexers {
 public:
  Indexers(const grid::Map& map, const IndexResources& resources);

  // Those of a fork of the latest version.
  Indexers Fork() const;

  const std::shared_ptr<Indexer>& own() const { return entries_.front().indexer; }

  // The one for `rules`, which are what `profile` comes to on `map`, some version.
  std::shared_ptr<Indexer> For(const grid::Map& map, const grid::Rules& rules,
                               const grid::Overrides& profile);

  // Notes the map's next version.
  void Follow(const grid::Map& map, Clock::time_point now);

  // The memory of all their indexes, less what they share with the map that they were forked from.
  size_t bytes() const;

  // Stops their work for good.
  void Cancel();

 private:
  struct Entry {
    std::shared_ptr<Indexer> indexer;
    grid::Overrides profile;  // One that asked for it: one of the map's own, if any did.
    bool current = true;      // Whether its rules are that profile's on the latest version.
  };

  void MakeRoom();
  bool IsCurrent(const Entry& entry) const;

  const IndexResources* resources_;
  std::shared_ptr<route::ViewPools> pools_ = std::make_shared<route::ViewPools>();
  grid::Map latest_;
  std::vector<Entry> entries_;  // The default profile's, and then the most recently used first.
  bool forked_ = false;
  bool cancelled_ = false;
};

}  // namespace keiro::world
