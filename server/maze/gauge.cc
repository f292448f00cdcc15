#include "server/maze/gauge.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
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

constexpr Cell StepOf(int heading) { return grid::kSteps[2 * heading]; }
constexpr unsigned Behind(int heading) { return 1U << (heading ^ 2); }

// With one rounding, so that a ratio of a tenth is the 0.1 that a design asks for.
double Balance(int64_t left, int64_t right) {
  return left + right == 0
             ? 0
             : static_cast<double>(right - left) / static_cast<double>(2 * (left + right));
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
  const size_t bytes =
      LabelSheet::BytesFor(layout.extent()) + (parts != nullptr ? 2 * layout.nodes() : 0);
  if (Interrupt::Poll(std::ssize(open.words()), bytes)) return Interrupt::Reason();
  open_ = &open;
  parts_ = parts;
  labels_.Clear(layout.extent());
  loop_.reset();

  Measurement measurement = {CountCells(open)};
  const int64_t reached = Flood(start);
  KEIRO_RETURN_IF_ERROR(Interrupt::Reason());
  if (loop_.has_value()) {
    measurement.flaw = TraceLoop(start);
  } else if (reached < open.Count()) {
    measurement.flaw = FindCutOff();
  } else {
    if (parts != nullptr) parts->assign(layout.extent().cells(), 0);
    WalkSolution(start, goal, measurement.features);
  }
  KEIRO_RETURN_IF_ERROR(Interrupt::Reason());
  return measurement;
}

inline unsigned Gauge::WaysOn(Cell cell) const {
  const uint32_t nine = open_->Nine(open_->layout().NodeOf(cell));
  return (nine >> 5 & 1) | (nine >> 6 & 2) | (nine >> 1 & 4) | (nine << 2 & 8);
}

Cell Gauge::Parent(Cell cell) { return cell - StepOf(static_cast<int>(labels_[cell]) - 1); }

// Depth first, to stay in the cache, but many cells at a time and with no branch on a wall, so that
// the processor works on them all at once.
template <typename Enter>
int64_t Gauge::Spread(Visit first, Enter enter) {
  int64_t cells = 0;
  stack_.resize(std::max<size_t>(stack_.size(), 1));
  stack_[0] = first;
  for (size_t height = 1; height > 0;) {
    if (stack_.size() < height + 4 * kAtOnce) stack_.resize(2 * height + 4 * kAtOnce);
    const size_t count = std::min(height, kAtOnce);
    if (Interrupt::Poll(static_cast<int64_t>(count) / 4 + 1)) break;
    Visit* next = &stack_[height - count];
    std::copy_n(next, count, batch_.begin());
    for (const Visit visit : std::span(batch_).first(count)) {
      labels_.Prefetch(visit.cell, ++cells);
      const unsigned ways = WaysOn(visit.cell);
      const unsigned onward = enter(visit, ways) ? ways & ~visit.back : 0;
#pragma GCC unroll 4
      for (int heading = 0; heading < 4; ++heading) {
        *next = {visit.cell + StepOf(heading), Behind(heading)};
        next += onward >> heading & 1;
      }
    }
    height = next - stack_.data();
  }
  return cells;
}

int64_t Gauge::Flood(Cell start) {
  return Spread({start}, [&](const Visit& visit, unsigned /*ways*/) {
    const int heading = std::countr_zero(visit.back | 8) ^ 2;
    if (loop_.has_value()) return false;
    if (labels_[visit.cell] == 0) {
      labels_[visit.cell] = heading + 1;
      return true;
    }
    loop_ = {visit.cell - StepOf(heading), visit.cell};
    return false;
  });
}

Flaw Gauge::TraceLoop(Cell start) {
  std::array<Cell, 2> ends = loop_.value();
  std::array<int64_t, 2> depths = {};
  for (int side = 0; side < 2; ++side) {
    for (Cell cell = ends[side]; cell != start; cell = Parent(cell), ++depths[side]) {
      if (Interrupt::Poll(1)) return {};
    }
  }
  // The deeper end climbs, until the two meet. The loop runs down one trail and up the other.
  Flaw flaw = {.loop = true, .size = 1};
  std::array<std::vector<Cell>, 2> trails;
  for (; ends[0] != ends[1]; ++flaw.size) {
    const int side = depths[0] >= depths[1] ? 0 : 1;
    if (flaw.size <= Flaw::kMostCells) trails[side].push_back(ends[side]);
    ends[side] = Parent(ends[side]);
    --depths[side];
  }
  if (flaw.size <= Flaw::kMostCells) trails[0].push_back(ends[0]);
  flaw.cells.assign(trails[0].rbegin(), trails[0].rend());
  flaw.cells.insert(flaw.cells.end(), trails[1].begin(), trails[1].end());
  return flaw;
}

Flaw Gauge::FindCutOff() {
  const grid::Layout& layout = open_->layout();
  const auto end = static_cast<Node>(layout.nodes());
  Node first = open_->Next(0, end);
  while (labels_[layout.CellOf(first)] != 0) first = open_->Next(first + 1, end);
  Flaw flaw;
  Spread({layout.CellOf(first)}, [&](const Visit& visit, unsigned /*ways*/) {
    if (std::exchange(labels_[visit.cell], 1) != 0) return false;
    if (++flaw.size <= Flaw::kMostCells) flaw.cells.push_back(visit.cell);
    return true;
  });
  return flaw;
}

void Gauge::WalkSolution(Cell start, Cell goal, Features& features) {
  const grid::Layout& layout = open_->layout();
  headings_.clear();
  for (Cell cell = goal; cell != start; cell = Parent(cell))
    headings_.push_back(static_cast<uint8_t>(labels_[cell] - 1));
  std::ranges::reverse(headings_);

  rows_.assign(layout.extent().height + 1, {});
  columns_.assign(layout.extent().width + 1, {});
  last_faced_.assign(kFirstBranch, UINT32_MAX);  // What is no branch is never counted.
  outline_ = facing_ = 0;
  int64_t turns = 0;
  Side left;
  Side right;
  Cell cell = start;
  int in = headings_.empty() ? 0 : headings_.front();
  for (size_t step = 0; step <= headings_.size() && !Interrupt::Raised(); ++step) {
    const bool at_goal = step == headings_.size();
    const int out = at_goal ? in : headings_[step];
    const unsigned on_solution = (step == 0 ? 0 : Behind(in)) | (at_goal ? 0 : 1U << out);
    for (unsigned ways = WaysOn(cell) & ~on_solution; ways != 0; ways &= ways - 1) {
      const int heading = std::countr_zero(ways);
      // Clockwise from behind the walker, the left comes before the way on.
      const bool on_left = (heading - in + 6) % 4 < (out - in + 6) % 4;
      Side& side = on_left ? left : right;
      const auto part = static_cast<uint8_t>((on_left ? kOnLeft : kOnRight) | side.count++ << 3);
      const int64_t size = WalkBranch({cell + StepOf(heading), Behind(heading)}, part);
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
  const int64_t size = Spread(first, [&](const Visit& visit, unsigned ways) {
    const Cell cell = visit.cell;
    labels_[cell] = branch;
    Paint(cell, part);
    rows_[cell.y].Add(cell.x);
    columns_[cell.x].Add(cell.y);
#pragma GCC unroll 4
    for (int side = 0; side < 4; ++side) {
      // Across a wall it looks two cells away, and otherwise at itself.
      Label& last =
          last_faced_[labels_[cell + StepOf(side) * static_cast<int>(~ways >> side << 1 & 2)]];
      if (last >= branch) [[likely]]
        continue;
      last = branch;
      ++facing_;
    }
    return true;
  });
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
