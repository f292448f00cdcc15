#include "server/maze/gauge.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "server/grid/status_macros.h"
#include "server/search/interrupt.h"

namespace keiro::maze {
namespace {

using grid::Cell;
using grid::Node;
using search::Interrupt;

constexpr uint8_t kOnSolution = 1;
constexpr uint8_t kOnLeft = 2;
constexpr uint8_t kOnRight = 3;
constexpr uint8_t kOnOutline = 4;

constexpr int64_t kCellsPerPoll = 256;

constexpr Cell StepOf(int heading) { return grid::kSteps[2 * heading]; }
constexpr unsigned Behind(int heading) { return 1U << (heading ^ 2); }

// Polls now and then, by a count of the cells visited.
bool ShouldStop(int64_t cells) {
  return cells % kCellsPerPoll == 0 && Interrupt::Poll(kCellsPerPoll / 4);
}

double Balance(int64_t left, int64_t right) {
  return left + right == 0 ? 0
                           : static_cast<double>(right) / static_cast<double>(left + right) - 0.5;
}

}  // namespace

Features CountCells(const grid::Bitboard& open) {
  const grid::Layout& layout = open.layout();
  const Node end = layout.NodeOf({0, layout.extent().height});
  std::array<int64_t, kDeadEnd + 1> counts = {};
  for (Node node = layout.NodeOf({0, 0}); node < end; node += 64) {
    const uint64_t here = open.Word(node);
    const uint64_t east = here & open.Word(node + 1);
    const uint64_t west = here & open.Word(node - 1);
    const uint64_t south = here & open.Word(node + layout.pitch());
    const uint64_t north = here & open.Word(node - layout.pitch());
    const uint64_t across = east & west;
    const uint64_t along = south & north;
    const uint64_t beside = east ^ west;
    const uint64_t over = south ^ north;
    counts[kStraight] += std::popcount((across & ~(south | north)) | (along & ~(east | west)));
    counts[kTurn] += std::popcount(beside & over);
    counts[kTJunction] += std::popcount((across & over) | (along & beside));
    counts[kCross] += std::popcount(across & along);
    counts[kDeadEnd] += std::popcount(here & ~across & ~along & ~(beside & over));
  }
  Features features = {};
  std::ranges::copy(counts, features.begin());
  return features;
}

double Gauge::Side::Deviation() const {
  if (count == 0) return 0;
  const double mean = static_cast<double>(size) / static_cast<double>(count);
  return std::sqrt(
      std::max(0.0, static_cast<double>(squares) / static_cast<double>(count) - mean * mean));
}

absl::StatusOr<Measurement> Gauge::Measure(const grid::Bitboard& open, Cell start, Cell goal,
                                           std::string* parts) {
  const grid::Layout& layout = open.layout();
  const size_t bytes = layout.nodes() * (sizeof(Label) + (parts != nullptr ? 2 : 0));
  if (Interrupt::Poll(std::ssize(open.words()), bytes)) return Interrupt::Reason();
  open_ = &open;
  parts_ = parts;
  for (int heading = 0; heading < 4; ++heading)
    offsets_[heading] = layout.OffsetOf(StepOf(heading));
  labels_.assign(layout.nodes(), 0);
  loop_.reset();

  Measurement measurement = {CountCells(open)};
  const int64_t reached = Flood(layout.NodeOf(start));
  KEIRO_RETURN_IF_ERROR(Interrupt::Reason());
  if (loop_.has_value()) {
    measurement.flaw = TraceLoop(layout.NodeOf(start));
  } else if (reached < open.Count()) {
    measurement.flaw = FindCutOff();
  } else {
    if (parts != nullptr) parts->assign(layout.extent().cells(), 0);
    WalkSolution(start, goal, measurement.features);
  }
  KEIRO_RETURN_IF_ERROR(Interrupt::Reason());
  return measurement;
}

unsigned Gauge::WaysOn(Node node) const {
  const grid::Directions around = open_->Around(node) & grid::kStraightDirections;
  const unsigned pairs = (around | around >> 1) & 0b11'0011;
  return (pairs | pairs >> 2) & 0b1111;
}

int64_t Gauge::Flood(Node start) {
  int64_t cells = 0;
  LabelAt(start) = 1;
  nodes_ = {start};
  while (!nodes_.empty() && !loop_.has_value() && !ShouldStop(++cells)) {
    const Node node = nodes_.back();
    nodes_.pop_back();
    const unsigned back = node == start ? 0 : Behind(static_cast<int>(LabelAt(node)) - 1);
    for (unsigned ways = WaysOn(node) & ~back; ways != 0; ways &= ways - 1) {
      const int heading = std::countr_zero(ways);
      const Node next = node + offsets_[heading];
      if (LabelAt(next) != 0) {
        loop_ = {node, next};
        continue;
      }
      LabelAt(next) = heading + 1;
      nodes_.push_back(next);
    }
  }
  return cells;
}

Flaw Gauge::TraceLoop(Node start) {
  std::array<std::vector<Node>, 2> trails;
  for (int side = 0; side < 2; ++side) {
    trails[side] = {(*loop_)[side]};
    while (trails[side].back() != start) trails[side].push_back(Parent(trails[side].back()));
  }
  // From where the two part, down one and back up the other.
  const auto [one, other] =
      std::mismatch(trails[0].rbegin(), trails[0].rend(), trails[1].rbegin(), trails[1].rend());
  Flaw flaw = {.loop = true};
  const auto add = [&](Node node) { flaw.cells.push_back(open_->layout().CellOf(node)); };
  std::for_each(one - 1, trails[0].rend(), add);
  std::for_each(trails[1].begin(), other.base(), add);
  return flaw;
}

Flaw Gauge::FindCutOff() {
  const auto end = static_cast<Node>(labels_.size());
  Node first = open_->Next(0, end);
  while (LabelAt(first) != 0) first = open_->Next(first + 1, end);
  LabelAt(first) = 1;
  const grid::Layout& layout = open_->layout();
  Flaw flaw = {.cells = {layout.CellOf(first)}};
  for (size_t done = 0; done < flaw.cells.size(); ++done) {
    if (Interrupt::Poll(1, labels_.size() * sizeof(Label) + flaw.cells.size() * sizeof(Cell)))
      break;
    for (int heading = 0; heading < 4; ++heading) {
      const Cell next = flaw.cells[done] + StepOf(heading);
      const Node node = layout.NodeOf(next);
      if (open_->Has(node) && std::exchange(LabelAt(node), 1) == 0) flaw.cells.push_back(next);
    }
  }
  return flaw;
}

void Gauge::WalkSolution(Cell start, Cell goal, Features& features) {
  const grid::Layout& layout = open_->layout();
  headings_.clear();
  for (Node node = layout.NodeOf(goal); node != layout.NodeOf(start); node = Parent(node))
    headings_.push_back(static_cast<uint8_t>(LabelAt(node) - 1));
  std::ranges::reverse(headings_);

  rows_.assign(layout.extent().height + 1, {});
  columns_.assign(layout.extent().width + 1, {});
  last_faced_.assign(kFirstBranch, 0);
  outline_ = facing_ = 0;
  int64_t turns = 0;
  Side left;
  Side right;
  Cell cell = start;
  int in = headings_.empty() ? 0 : headings_.front();
  for (size_t step = 0; step <= headings_.size() && !Interrupt::Raised(); ++step) {
    const bool at_goal = step == headings_.size();
    const int out = at_goal ? in : headings_[step];
    const Node node = layout.NodeOf(cell);
    const unsigned on_solution = (step == 0 ? 0 : Behind(in)) | (at_goal ? 0 : 1U << out);
    for (unsigned ways = WaysOn(node) & ~on_solution; ways != 0; ways &= ways - 1) {
      const int heading = std::countr_zero(ways);
      // Clockwise from behind the walker, the left comes before the way on.
      const bool on_left = (heading - in + 6) % 4 < (out - in + 6) % 4;
      Side& side = on_left ? left : right;
      const auto part = static_cast<uint8_t>((on_left ? kOnLeft : kOnRight) | side.count++ << 3);
      const int64_t size =
          WalkBranch({node + offsets_[heading], heading, cell + StepOf(heading)}, part);
      side.size += size;
      side.squares += size * size;
    }
    Paint(cell, kOnSolution);
    turns += static_cast<int>(out != in);
    in = out;
    cell = cell + StepOf(out);
  }

  const auto set = [&](Feature feature, auto value) {
    features[feature] = static_cast<double>(value);
  };
  set(kSolutionLength, headings_.size() + 1);
  set(kSolutionTurns, turns);
  set(kPerimeterSum, outline_);
  set(kAdjacentBranches, facing_);
  set(kLeftSize, left.size);
  set(kLeftCount, left.count);
  set(kLeftSizeStd, left.Deviation());
  set(kRightSize, right.size);
  set(kRightCount, right.count);
  set(kRightSizeStd, right.Deviation());
  set(kSizeRatio, Balance(left.size, right.size));
  set(kCountRatio, Balance(left.count, right.count));
}

int64_t Gauge::WalkBranch(Visit first, uint8_t part) {
  const auto branch = static_cast<Label>(last_faced_.size());
  last_faced_.push_back(branch);
  const grid::Extent extent = open_->layout().extent();
  int64_t size = 0;
  visits_ = {first};
  while (!visits_.empty() && !ShouldStop(++size)) {
    const auto [node, heading, cell] = visits_.back();
    visits_.pop_back();
    LabelAt(node) = branch;
    Paint(cell, part);
    rows_[cell.y].Add(cell.x);
    columns_[cell.x].Add(cell.y);

    const unsigned ways = WaysOn(node);
    for (unsigned walls = ~ways & 0b1111; walls != 0; walls &= walls - 1) {
      const int side = std::countr_zero(walls);
      if (!extent.Contains(cell + StepOf(side) * 2)) continue;
      const Label other = LabelAt(node + 2 * offsets_[side]);
      facing_ +=
          static_cast<int>(other >= kFirstBranch) & static_cast<int>(last_faced_[other] != branch);
      last_faced_[other] = branch;
    }
    for (unsigned onward = ways & ~Behind(heading); onward != 0; onward &= onward - 1) {
      const int next = std::countr_zero(onward);
      visits_.push_back({node + offsets_[next], next, cell + StepOf(next)});
    }
  }
  TraceOutline(first.cell);
  return size;
}

// A branch is all in one piece, so its rows, and its columns, follow one another.
void Gauge::TraceOutline(Cell inside) {
  const auto first_of = [](const std::vector<Span>& spans, int line) {
    while (line > 0 && !spans[line - 1].empty()) --line;
    return line;
  };
  const auto add = [&](Cell cell) {
    ++outline_;
    Paint(cell, kOnOutline);
  };
  for (int x = first_of(columns_, inside.x); !columns_[x].empty(); ++x) {
    std::exchange(columns_[x], {}).ForEachEnd([&](int y) {
      if (x != rows_[y].first && x != rows_[y].last) add({x, y});
    });
  }
  for (int y = first_of(rows_, inside.y); !rows_[y].empty(); ++y)
    std::exchange(rows_[y], {}).ForEachEnd([&](int x) { add({x, y}); });
}

void Gauge::Paint(Cell cell, uint8_t bits) {
  if (parts_ == nullptr) return;
  char& part = (*parts_)[static_cast<size_t>(cell.y) * open_->layout().extent().width + cell.x];
  part = static_cast<char>(part | bits);
}

}  // namespace keiro::maze
