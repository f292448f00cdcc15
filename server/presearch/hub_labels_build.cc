// HubLabels::Build.

#include <algorithm>
#include <utility>

#include "server/presearch/corner_graph.h"
#include "server/presearch/hub_labels.h"
#include "server/presearch/hub_order.h"
#include "server/search/astar.h"

namespace keiro::presearch {
namespace {

using grid::Cell;
using grid::Cost;

// So that a path through a hub, with a jump at each end, fits a word.
constexpr Cost kMostCost = Cost{1} << 37;

// The corner graph has already asked for the memory of this many entries for each corner.
constexpr size_t kPrepaidEntries = 12;

}  // namespace

// Pruned landmark labelling (Akiba, Iwata and Yoshida): a search from each hub in turn, which stops
// wherever the labels so far already give the cost. It is a Graph, and a Target that is never met.
class HubLabels::Builder {
 public:
  Builder(const CornerGraph& graph, bool symmetric, HubLabels& result, Allowance& allowance)
      : graph_(graph),
        result_(result),
        allowance_(allowance),
        hubs_(nodes() * (symmetric ? 1 : 2)),
        ways_(hubs_.size()),
        from_hub_(nodes(), 2 * kMostCost),
        own_turns_(nodes()) {
    result_.turns_.emplace_back();
    result_.inward_ = hubs_.size() - nodes();
  }

  bool Run(std::span<const Corner> order, Cost dearest_jump) {
    for (rank_ = 0; rank_ < order.size(); ++rank_) {
      for (side_ = 0; side_ < hubs_.size(); side_ += nodes()) {
        const std::vector<Hub>& own = hubs_[result_.inward_ - side_ + order[rank_]];
        for (const Hub hub : own) from_hub_[hub.rank()] = hub.cost();
        astar_.Search(*this, order[rank_], *this);
        for (const Hub hub : own) from_hub_[hub.rank()] = 2 * kMostCost;
      }
      if (dearest_ > kMostCost || entries_ > kIndexMask || allowance_.exhausted()) return false;
    }
    result_.round_ = static_cast<uint64_t>(2 * (dearest_ + dearest_jump) + 1) << kIndexBits;
    result_.turns_.shrink_to_fit();
    result_.hubs_.reserve(entries_);
    result_.ways_.reserve(entries_);
    result_.labels_.reserve(hubs_.size());
    for (size_t label = 0; label < hubs_.size(); ++label) {
      const auto first = static_cast<uint32_t>(result_.hubs_.size());
      result_.hubs_.insert(result_.hubs_.end(), hubs_[label].begin(), hubs_[label].end());
      result_.ways_.insert(result_.ways_.end(), ways_[label].begin(), ways_[label].end());
      const Cell cell = graph_.cells[label % nodes()];
      result_.labels_.push_back({static_cast<uint16_t>(cell.x), static_cast<uint16_t>(cell.y),
                                 first, static_cast<uint32_t>(result_.hubs_.size())});
    }
    return true;
  }

  size_t nodes() const { return graph_.cells.size(); }

  std::span<const search::Edge> Edges(Corner corner, Corner parent) {
    edges_.clear();
    const Cost cost = CostOf(corner);
    std::vector<Hub>& label = hubs_[side_ + corner];
    allowance_.Spend(60 + std::ssize(label) / 2);
    if (std::ranges::any_of(label,
                            [&](Hub hub) { return from_hub_[hub.rank()] + hub.cost() <= cost; })) {
      return edges_;
    }
    label.push_back({static_cast<uint64_t>(cost) << kIndexBits | rank_});
    dearest_ = std::max(dearest_, cost);
    if (++entries_ > kPrepaidEntries * nodes())
      allowance_.Hold(sizeof(Hub) + sizeof(uint32_t) + sizeof(Turn));
    own_turns_[corner] = 0;
    ways_[side_ + corner].push_back(corner == parent ? 0 : WayThrough(corner, parent));
    for (const CornerGraph::Arc& arc : graph_.arcs[corner]) {
      if (arc.kind != TowardHub()) edges_.push_back({arc.to, arc.cost});
    }
    allowance_.Spend(40 + 5 * std::ssize(edges_));
    return edges_;
  }

  static bool IsGoal(Corner /*corner*/) { return false; }
  static Cost Bound(Corner /*corner*/) { return 0; }
  void Prefetch(Corner /*corner*/) const {}

 private:
  // The links that lead from a corner toward the hub in hand, along the ways being labelled.
  CornerGraph::Kind TowardHub() const {
    return side_ == 0 ? CornerGraph::Kind::kLinkOut : CornerGraph::Kind::kLinkIn;
  }

  // The first turn of the way from `corner` to the hub, which goes on from `parent`.
  uint32_t WayThrough(Corner corner, Corner parent) {
    const Cell from = graph_.cells[corner];
    const Cell to = graph_.cells[parent];
    const Cost cost = CostOf(corner) - CostOf(parent);
    const CornerGraph::Arc& arc = *std::ranges::find_if(graph_.arcs[corner], [&](const auto& own) {
      return own.to == parent && own.cost == cost && (!own.is_link() || own.kind == TowardHub());
    });
    uint32_t way = ways_[side_ + parent].back();
    const auto turn_at_parent = [&] {
      if (own_turns_[parent] == 0) own_turns_[parent] = AddTurn(to, way);
      return own_turns_[parent];
    };
    if (arc.is_link()) return turn_at_parent() + kByLink;

    Cell bend = arc.kind == CornerGraph::Kind::kBendsEarly ? from + Bend(result_.rule_, to - from)
                                                           : to + Bend(result_.rule_, from - to);
    if (bend == to) bend = from;
    if (way == 0 || way >= kByLink ||
        UnitStep(result_.turns_[way].cell() - to) != UnitStep(to - bend))
      way = turn_at_parent();
    return bend == from ? way : AddTurn(bend, way);
  }

  Cost CostOf(Corner corner) const { return astar_.tree()[astar_.tree().Find(corner)].cost; }

  uint32_t AddTurn(Cell cell, uint32_t next) {
    result_.turns_.push_back({static_cast<uint16_t>(cell.x), static_cast<uint16_t>(cell.y), next});
    return static_cast<uint32_t>(result_.turns_.size() - 1);
  }

  const CornerGraph& graph_;
  HubLabels& result_;
  Allowance& allowance_;
  search::AStar astar_;
  std::vector<search::Edge> edges_;
  std::vector<std::vector<Hub>> hubs_;  // By label, as are the ways.
  std::vector<std::vector<uint32_t>> ways_;
  std::vector<Cost> from_hub_;  // By rank: the label of the hub in hand.
  std::vector<uint32_t>
      own_turns_;  // By corner: its own turn on the way to that hub, if it has one.
  uint32_t rank_ = 0;
  size_t side_ = 0;  // The first of the labels being filled.
  size_t entries_ = 0;
  Cost dearest_ = 0;
};

std::optional<HubLabels> HubLabels::Build(const grid::Board& board, Allowance allowance) {
  const auto [width, height] = board.layout().extent();
  const Cost dearest_jump = grid::kStraight * (width + height) * board.weights().least();
  if (height > grid::kMaxSide || dearest_jump > kMostCost) return std::nullopt;
  std::optional<CornerGraph> graph = CornerGraph::Build(board, allowance);
  if (!graph.has_value()) return std::nullopt;
  const std::optional<std::vector<Corner>> order = OrderHubs(*graph, allowance);
  HubLabels labels(board.rules(), std::move(graph->notches));
  if (!order.has_value() || !Builder(*graph, board.ways().links().IsSymmetric(), labels, allowance)
                                 .Run(*order, dearest_jump))
    return std::nullopt;

  const int64_t corners_per_query =
      (graph->after.Total() + graph->before.Total()) / (board.open().Count() + 1);
  labels.hubs_per_query_ =
      corners_per_query * std::ssize(labels.hubs_) / (std::ssize(labels.labels_) + 1);
  labels.after_ = std::move(graph->after);
  labels.before_ = std::move(graph->before);
  return labels;
}

}  // namespace keiro::presearch
