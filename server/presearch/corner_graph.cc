#include "server/presearch/corner_graph.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "server/search/jump_board.h"
#include "server/search/jump_graph.h"
#include "server/search/jump_rules.h"

namespace keiro::presearch {
namespace {

using grid::Cell;
using grid::Directions;
using grid::kSteps;
using grid::Node;
using grid::Only;
using Kind = CornerGraph::Kind;

constexpr Directions kEveryArrival = 0xFF;
constexpr int kMostNotchCells = 8;

constexpr int64_t kStepsPerCell = 5;
constexpr int64_t kStepsPerArc = 40;

// A map needs at least this much for each corner, in the end. Asking now saves a hopeless build.
constexpr size_t kLeastBytesPerCorner = 256;

// What the jump rules make of a cell with given open neighbours.
struct Role {
  Directions arrivals = 0;    // Those that make it a jump point.
  Directions departures = 0;  // After any of those.
};

std::array<Role, 256> TabulateRoles(grid::StepRule rule) {
  std::array<Role, 256> roles;
  for (Directions around = 0; around < roles.size(); ++around) {
    for (int arrival = 0; arrival < 8; ++arrival) {
      const bool possible = (LegalSteps(rule, around) & Only(arrival + 4)) != 0;
      const Directions departures = search::Departures(rule, arrival, around);
      if (!possible || (departures & ~search::NaturalWays(rule, arrival)) == 0) continue;
      roles[around].arrivals |= Only(arrival);
      roles[around].departures |= departures;
    }
  }
  return roles;
}

// Follows the jump rules forward and backward from each corner.
class Tracer {
 public:
  Tracer(const grid::Board& board, Allowance& allowance)
      : board_(board),
        allowance_(allowance),
        departures_(search::DeparturesOf(board.rule())),
        roles_(TabulateRoles(board.rule())),
        graph_{{}, {}, grid::Bitboard(board.layout().extent()), {}, {}},
        after_(board.layout().extent()),
        before_(board.layout().extent()) {}

  std::optional<CornerGraph> Run() {
    board_.open().ForEach([&](Node node) {
      const Directions arrivals = roles_[board_.open().Around(node)].arrivals;
      if (board_.ways().IsLinkEnd(node)) {
        AddCorner(node, kEveryArrival);
      } else if (arrivals != 0 && !allowance_.exhausted()) {
        Admit(node, arrivals);
      }
    });
    if (allowance_.exhausted()) return std::nullopt;
    graph_.arcs.resize(nodes_.size());

    const search::JumpBoard stops(board_);
    std::vector<search::Edge> edges;
    for (corner_ = 0; corner_ < nodes_.size(); ++corner_) {
      // Its own cell is the one goal that adds no jump.
      search::JumpGraph jumps(board_, stops, graph_.cells[corner_], edges);
      const size_t held = after_.bytes() + before_.bytes();
      Trace(jumps);
      allowance_.Hold(after_.bytes() + before_.bytes() - held);
      if (allowance_.exhausted()) return std::nullopt;
    }
    AddLinks();
    graph_.after = after_.Finish();
    graph_.before = before_.Finish();
    return std::move(graph_);
  }

 private:
  // Makes a jump point a corner, unless it can only be reached from notches.
  void Admit(Node node, Directions arrivals) {
    const Cell cell = board_.layout().CellOf(node);
    for (Directions left = arrivals; left != 0; left &= left - 1) {
      const int arrival = std::countr_zero(left);
      int cells = 0;
      const bool notch = Backward(cell, arrival, [&](Cell from, bool is_corner) {
        return !is_corner && !board_.ways().IsLinkEnd(board_.layout().NodeOf(from)) &&
               ++cells <= kMostNotchCells;
      });
      if (!notch) continue;
      arrivals &= ~Only(arrival);
      Backward(cell, arrival, [&](Cell from, bool /*is_corner*/) {
        graph_.notches.Add(board_.layout().NodeOf(from));
        return true;
      });
    }
    if (arrivals != 0) AddCorner(node, arrivals);
  }

  void AddCorner(Node node, Directions arrivals) {
    nodes_.push_back(node);
    arrivals_.push_back(arrivals);
    graph_.cells.push_back(board_.layout().CellOf(node));
    allowance_.Hold(kLeastBytesPerCorner);
  }

  Corner CornerAt(Node node) const {
    return static_cast<Corner>(std::ranges::lower_bound(nodes_, node) - nodes_.begin());
  }

  void AddLinks() {
    for (const grid::LinkGraph::Arc& link : board_.ways().links().arcs()) {
      if (!board_.open().Has(link.from) || !board_.open().Has(link.to)) continue;
      graph_.arcs[CornerAt(link.from)].push_back({CornerAt(link.to), Kind::kLinkOut, link.cost});
      graph_.arcs[CornerAt(link.to)].push_back({CornerAt(link.from), Kind::kLinkIn, link.cost});
    }
  }

  void Trace(search::JumpGraph& jumps) {
    const Node node = nodes_[corner_];
    const Cell cell = graph_.cells[corner_];
    const bool by_link = board_.ways().IsLinkEnd(node);
    Directions ways = 0;
    for (Directions left = arrivals_[corner_]; left != 0; left &= left - 1) {
      const int arrival = std::countr_zero(left);
      ways |= departures_[arrival][Around(cell)];
      Backward(cell, arrival, [&](Cell from, bool /*is_corner*/) {
        after_.Add(corner_, from);
        return true;
      });
      if (!by_link) JoinAll(jumps.Edges(node, node - board_.layout().OffsetOf(kSteps[arrival])));
    }
    if (by_link) {
      JoinAll(jumps.Edges(node, node));
      after_.Add(corner_, cell);
    }
    before_.Add(corner_, cell);
    for (; ways != 0; ways &= ways - 1) Forward(cell, std::countr_zero(ways));
  }

  Directions Around(Cell cell) const {
    allowance_.Spend(kStepsPerCell);
    return board_.open().Around(board_.layout().NodeOf(cell));
  }

  // Lists the corner for the cells that it jumps to by leaving `cell` in `direction`, a legal step.
  void Forward(Cell cell, int direction) {
    for (Directions ways = Only(direction); (ways & Only(direction)) != 0;) {
      cell = cell + kSteps[direction];
      const Directions around = Around(cell);
      if ((roles_[around].arrivals & Only(direction)) != 0) return;
      before_.Add(corner_, cell);
      ways = departures_[direction][around];
      for (Directions lines = ways & ~Only(direction); lines != 0; lines &= lines - 1) {
        Forward(cell, std::countr_zero(lines));
      }
    }
  }

  // Visits the cells that jump to `cell` by arriving along `direction`, saying whether each is a
  // jump point that may do so. Returns whether every visit returned true, and stops at the first
  // that does not.
  template <typename Visit>
  bool Backward(Cell cell, int direction, const Visit& visit) {
    const bool sweeping = (Only(direction) & search::SweepDirections(board_.rule())) != 0;
    for (Directions around = Around(cell);
         (LegalSteps(board_.rule(), around) & Only(direction + 4)) != 0;) {
      cell = cell - kSteps[direction];
      around = Around(cell);
      const Role role = roles_[around];
      if (!visit(cell, (role.departures & Only(direction)) != 0)) return false;
      for (const int side : {-1, 1}) {
        const int sweep = (direction + side * search::BranchAngle(board_.rule())) & 7;
        if (!sweeping && (role.arrivals & Only(sweep)) == 0 && !Backward(cell, sweep, visit))
          return false;
      }
      if ((role.arrivals & Only(direction)) != 0) break;
    }
    return true;
  }

  void JoinAll(std::span<const search::Edge> edges) {
    for (const search::Edge& edge : edges) {
      if (edge.to != nodes_[corner_]) Join(edge);
    }
  }

  void Join(const search::Edge& edge) {
    std::vector<CornerGraph::Arc>& arcs = graph_.arcs[corner_];
    allowance_.Spend(kStepsPerArc + std::ssize(arcs));
    const Corner other = CornerAt(edge.to);
    if (std::ranges::count(arcs, other, &CornerGraph::Arc::to) > 0) return;
    arcs.push_back({other, Kind::kBendsEarly, edge.cost});
    graph_.arcs[other].push_back({corner_, Kind::kBendsLate, edge.cost});
  }

  const grid::Board& board_;
  Allowance& allowance_;
  const search::DepartureTable& departures_;
  std::array<Role, 256> roles_;
  std::vector<Node> nodes_;           // By corner, so in order.
  std::vector<Directions> arrivals_;  // By corner: those that are not from a notch.
  CornerGraph graph_;
  CornerLists::Builder after_;
  CornerLists::Builder before_;
  Corner corner_ = 0;  // The one being traced.
};

}  // namespace

std::optional<CornerGraph> CornerGraph::Build(const grid::Board& board, Allowance& allowance) {
  return Tracer(board, allowance).Run();
}

}  // namespace keiro::presearch
