#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "server/grid/shape.h"
#include "server/pathset/path_graph.h"
#include "server/pathset/repair.h"
#include "server/pathset/scratch.h"
#include "server/pathset/upheaval.h"
#include "server/route/query.h"
#include "server/route/view.h"
#include "server/search/path.h"

namespace keiro::pathset {

// What a session asks for, beyond a path from one cell to another.
struct Wish {
  // Null if it would ask for nothing.
  static std::shared_ptr<const Wish> Of(std::vector<grid::Box> goals, route::Terms terms) {
    Wish wish = {std::move(goals), std::move(terms)};
    return wish == Wish() ? nullptr : std::make_shared<const Wish>(std::move(wish));
  }

  std::vector<grid::Box> goals = {};  // In place of its goal, if there are any.
  route::Terms terms = {};

  size_t bytes() const {
    return sizeof(Wish) + (goals.size() + terms.avoid.size()) * sizeof(grid::Box);
  }
  friend bool operator==(const Wish&, const Wish&) = default;
};

// A trip under any rules and on any terms.
//
// Its path stays shortest until a move on it gets dearer, or a move elsewhere gets cheaper by
// enough to matter, and every part of it that reaches its end is shortest too. It holds no set, so
// when its path is cut it searches. Not thread-safe.
class Errand {
 public:
  // `wish` may be null.
  explicit Errand(std::shared_ptr<const Wish> wish) : wish_(std::move(wish)) {}

  // What a change of the map may have done to it.
  Doubts DoubtsAfter(const Upheaval& upheaval) const;

  // As for a Trip.
  Repair Update(const route::View& view, grid::Cell start, grid::Cell goal, Doubts doubts,
                Scratch& scratch);
  void GiveUp();
  grid::Cell start() const { return start_; }
  grid::Cell goal() const { return goal_; }
  route::Answer answer() const;
  size_t bytes() const;

  // Every shortest path, or its own alone if finding them would take more than `most_bytes`. It
  // must have a path, and be exact on `view`.
  struct Paths {
    PathGraph graph;
    bool complete;
  };
  Paths FindPaths(const route::View& view, size_t most_bytes, Scratch& scratch) const;

 private:
  const route::Terms& terms() const { return QueryFor(start_, goal_).GetTerms(); }
  route::Query QueryFor(grid::Cell start, grid::Cell goal) const;
  bool Touches(const grid::Shape& shape, const grid::Box& box) const;

  // Keeps the path, if it is whole and passes `start`.
  std::optional<Repair> Keep(const route::View& view, grid::Cell start, bool cut, Scratch& scratch);
  bool Advance(const search::Space& space, grid::Cell start, Scratch& scratch);
  bool IsAsGoodAs(const route::Answer& found) const;
  void Adopt(const route::View& view, const route::Answer& found, Scratch& scratch);

  std::shared_ptr<const Wish> wish_;
  grid::Box bounds_;  // Of its start and its path.
  grid::Box aim_;     // Of its destination.
  grid::Cell start_;
  grid::Cell goal_;
  bool planned_ = false;
  route::PathStatus status_ = route::PathStatus::kLimitReached;
  route::Layer layer_ = route::Layer::kEndpoints;
  uint32_t winner_ = 0;
  grid::Cost cost_ = 0;
  search::Path path_;
  search::Path smooth_;  // If its terms ask for it.
  double saving_ = 0;
};

}  // namespace keiro::pathset
