#pragma once

#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "server/grid/bitboard.h"
#include "server/grid/map.h"
#include "server/grid/rules.h"

namespace keiro::grid {

// Whether a search follows moves from a start, or goes against them from a goal.
enum class Flow { kForward, kBackward };

// The links that one profile may take, by where they are entered and by where they come out. It
// does not know whether their ends are open. Immutable.
class LinkGraph {
 public:
  // One way through a link.
  struct Arc {
    Node from = 0;
    Node to = 0;
    Cost cost = 0;
    std::string link;

    friend bool operator==(const Arc&, const Arc&) = default;
    friend bool operator<(const Arc& a, const Arc& b) {
      return std::tie(a.from, a.to, a.cost, a.link) < std::tie(b.from, b.to, b.cost, b.link);
    }
  };

  LinkGraph() = default;
  LinkGraph(const Map& map, const Rules& rules);
  // The arcs of both.
  LinkGraph(const LinkGraph& a, const LinkGraph& b);

  // In an order that depends on nothing but the links. Backward, each has its ends swapped.
  std::span<const Arc> arcs(Flow flow = Flow::kForward) const {
    return flow == Flow::kForward ? forward_ : backward_;
  }
  std::span<const Arc> From(Node node, Flow flow = Flow::kForward) const;

  Cost least_cost() const { return least_cost_; }

  // The cheapest arc between two nodes, or null.
  const Arc* Find(Node from, Node to, Flow flow = Flow::kForward) const;

  // Whether no arc of `other` is new or cheaper.
  bool Covers(const LinkGraph& other) const;
  // Whether every arc leads back at the same cost.
  bool IsSymmetric() const { return forward_ == backward_; }

 private:
  void Arrange();

  std::vector<Arc> forward_;
  std::vector<Arc> backward_;
  Cost least_cost_ = kEndless;
};

}  // namespace keiro::grid
