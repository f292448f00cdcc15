#include "server/presearch/hub_order.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <queue>
#include <utility>

#include "server/grid/steps.h"

namespace keiro::presearch {
namespace {

using grid::Cost;

constexpr Cost kFar = std::numeric_limits<Cost>::max() / 4;

// A graph from which corners are removed, with shortcuts in their place.
class Contraction {
 public:
  Contraction(const CornerGraph& graph, Allowance& allowance)
      : allowance_(allowance),
        links_(graph.arcs.size()),
        levels_(links_.size()),
        near_(links_.size(), kFar) {
    for (size_t corner = 0; corner < links_.size(); ++corner) {
      for (const CornerGraph::Arc& arc : graph.arcs[corner])
        links_[corner].push_back({arc.to, arc.cost});
    }
  }

  // Low for a corner whose removal keeps the graph sparse and the hierarchy flat.
  float Importance(Corner corner) {
    FindShortcuts(corner);
    return static_cast<float>(levels_[corner]) +
           static_cast<float>(shortcuts_.size()) / static_cast<float>(links_[corner].size() + 1);
  }

  // Its importance must have been the last one asked for.
  void Remove(Corner corner) {
    for (const Link& link : std::exchange(links_[corner], {})) {
      std::erase_if(links_[link.to], [&](const Link& back) { return back.to == corner; });
      levels_[link.to] = std::max(levels_[link.to], levels_[corner] + 1);
    }
    for (const auto& [from, link] : shortcuts_) {
      Connect(from, link);
      Connect(link.to, {from, link.cost});
    }
  }

 private:
  struct Link {
    Corner to;
    Cost cost;
  };

  // Two neighbours need a shortcut unless one or two other links join them as cheaply. Missing a
  // longer way round costs only a needless shortcut.
  void FindShortcuts(Corner corner) {
    shortcuts_.clear();
    const std::vector<Link>& links = links_[corner];
    for (size_t i = 0; i + 1 < links.size(); ++i) {
      const Corner from = links[i].to;
      for (const Link& link : links_[from]) near_[link.to] = link.cost;
      near_[from] = 0;
      near_[corner] = kFar;
      for (size_t j = i + 1; j < links.size(); ++j) {
        const Link through = {links[j].to, links[i].cost + links[j].cost};
        allowance_.Spend(4 + std::ssize(links_[through.to]) / 2);
        if (std::ranges::none_of(links_[through.to], [&](const Link& last) {
              return near_[last.to] + last.cost <= through.cost;
            })) {
          shortcuts_.emplace_back(from, through);
        }
      }
      for (const Link& link : links_[from]) near_[link.to] = kFar;
      near_[from] = kFar;
    }
  }

  void Connect(Corner from, const Link& link) {
    const auto old = std::ranges::find(links_[from], link.to, &Link::to);
    (old == links_[from].end() ? links_[from].emplace_back() : *old) = link;
  }

  Allowance& allowance_;
  std::vector<std::vector<Link>> links_;
  std::vector<int> levels_;
  std::vector<Cost> near_;  // From the neighbour in hand, in one link.
  std::vector<std::pair<Corner, Link>> shortcuts_;
};

}  // namespace

std::optional<std::vector<Corner>> OrderHubs(const CornerGraph& graph, Allowance& allowance) {
  Contraction contraction(graph, allowance);
  using Entry = std::pair<float, Corner>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  for (Corner corner = 0; corner < graph.cells.size(); ++corner) queue.emplace(0, corner);

  // Importance mostly rises as neighbours go, so it is worked out afresh only at the front.
  std::vector<Corner> order;
  while (!queue.empty()) {
    if (allowance.exhausted()) return std::nullopt;
    const Corner corner = queue.top().second;
    queue.pop();
    allowance.Spend(100);
    const float importance = contraction.Importance(corner);
    if (!queue.empty() && importance > queue.top().first) {
      queue.emplace(importance, corner);
    } else {
      contraction.Remove(corner);
      order.push_back(corner);
    }
  }
  std::ranges::reverse(order);
  return order;
}

}  // namespace keiro::presearch
