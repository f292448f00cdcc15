#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "server/grid/shape.h"
#include "server/world/live_map.h"
#include "server/world/signal.h"
#include "server/world/world.h"

namespace keiro::world {

// Follows whichever map has a name, through edits and replacements.
//
// It holds the last version that it told of and compares the latest with that, so edits do nothing
// for it but raise a signal, and a slow reader costs no queue. For one thread.
class MapFollower {
 public:
  static constexpr size_t kMostBoxes = 256;

  struct News {
    bool is_new = false;  // Whether any of the rest differs from the last.
    uint64_t version = 0;
    bool indexes_ready = false;
    std::vector<grid::Box> changed = {};  // They hold every cell that may look different.
  };

  MapFollower(World& world, std::string name) : world_(world), name_(std::move(name)) {}

  // What has happened since the last call. At first, everything has changed.
  absl::StatusOr<News> Next();

  // Returns at `deadline`, or when this server has edited, replaced or deleted the map.
  void WaitUntil(Clock::time_point deadline) { signal_->WaitUntil(deadline); }

 private:
  World& world_;
  const std::string name_;
  const std::shared_ptr<Signal> signal_ = std::make_shared<Signal>();
  std::shared_ptr<LiveMap> map_;
  std::optional<Summary> told_;  // Of `map_`.
};

}  // namespace keiro::world
