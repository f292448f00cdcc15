#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <memory>
#include <utility>

#include "server/grid/map.h"
#include "server/route/view.h"
#include "server/world/indexer.h"
#include "server/world/version.h"

namespace keiro::world {

// One version of a map, held still for searching under one profile. Threads may share it.
class Snapshot {
 public:
  Snapshot(const Version& version, std::shared_ptr<Indexer> indexer)
      : version_(version.number),
        indexer_(std::move(indexer)),
        view_(indexer_->Open(version.map)) {}

  uint64_t version() const { return version_; }
  const route::View& view() const { return *view_; }

  // Reports the effort of searches on it, whose time decides when indexes are worth building. That
  // is taken as the time since it was made, within what so many nodes might take on any machine.
  void Charge(int64_t effort) const {
    if (effort == 0) return;
    constexpr Clock::duration kLeastPerNode = std::chrono::nanoseconds(75);
    constexpr Clock::duration kMostPerNode = 4 * kLeastPerNode;
    indexer_->Charge(
        std::clamp(Clock::now() - made_, effort * kLeastPerNode, effort * kMostPerNode),
        view_->landmarks() != nullptr);
  }

 private:
  uint64_t version_;
  std::shared_ptr<Indexer> indexer_;
  route::ViewPool::Lease view_;
  Clock::time_point made_ = Clock::now();
};

}  // namespace keiro::world
