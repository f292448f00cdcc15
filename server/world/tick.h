#pragma once

#include <cstdint>
#include <memory>
#include <variant>
#include <vector>

#include "server/grid/cell.h"
#include "server/grid/change.h"
#include "server/pathset/errand.h"
#include "server/store/store.h"
#include "server/world/connection.h"

namespace keiro::world {

// A game's own id for a session or a target.
using EntityId = uint64_t;

// What a game did in one tick, in the order in which it applies.
struct Tick {
  struct Move {
    EntityId id = 0;
    grid::Cell cell;
  };
  struct Open {
    EntityId id = 0;
    grid::Cell start;
    std::variant<grid::Cell, EntityId> destination;  // A goal, or a target to follow.
    std::shared_ptr<const pathset::Wish> wish = nullptr;
  };

  std::vector<grid::Change> changes = {};
  std::vector<Move> targets = {};
  std::vector<Open> opens = {};
  std::vector<Move> starts = {};
  std::vector<Move> goals = {};
  std::vector<EntityId> closes = {};
  std::vector<EntityId> remove_targets = {};
  std::vector<Connection> keep_connected = {};  // For `changes`, as is the next.
  store::Request request = {};
};

}  // namespace keiro::world
