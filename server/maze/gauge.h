#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/grid/bitboard.h"
#include "server/maze/features.h"
#include "server/maze/label_sheet.h"

namespace keiro::maze {

// Why a map is not a perfect maze.
struct Flaw {
  static constexpr size_t kMostCells = 10'000;

  bool loop = false;  // Or else a part that is cut off from the start.
  size_t size = 0;
  std::vector<grid::Cell> cells = {};  // Up to the limit. Those of a loop are in order.
};

struct Measurement {
  Features features = {};  // With a flaw, only the counts of cells.
  std::optional<Flaw> flaw = std::nullopt;
};

// The counts of cells alone, 64 cells at a time.
Features CountCells(const grid::Bitboard& open);

// Measures mazes of one floor, in two visits to each cell: one to find the solution, and one to
// walk each branch. It holds the scratch memory, so it is for one thread.
class Gauge {
 public:
  // Both ends must be open. If `parts` is given and there is no flaw, it is filled as in the API.
  absl::StatusOr<Measurement> Measure(const grid::Bitboard& open, grid::Cell start, grid::Cell goal,
                                      std::string* parts = nullptr);

 private:
  // 0 for a cell that has not been reached; then the heading that reached it, plus 1; and at last
  // the number of its branch, from kFirstBranch.
  using Label = LabelSheet::Label;
  static constexpr Label kFirstBranch = 5;
  static constexpr size_t kAtOnce = 64;

  // A heading counts quarter turns, clockwise from east.
  struct Visit {
    grid::Cell cell;
    unsigned back = 0;  // The bit of the heading that leads back, if any.
  };

  // The cells of a branch in one row or column.
  struct Span {
    int first = INT32_MAX;
    int last = -1;

    bool empty() const { return last < 0; }
    void Add(int place) { *this = {std::min(first, place), std::max(last, place)}; }
    void ForEachEnd(auto visit) const {
      visit(first);
      if (last != first) visit(last);
    }
  };

  struct Side {
    int64_t count = 0;
    int64_t size = 0;
    int64_t squares = 0;

    double Deviation() const;
  };

  // One bit for each heading in which a neighbour is open.
  unsigned WaysOn(grid::Cell cell) const;
  grid::Cell Parent(grid::Cell cell);

  // Calls `enter(visit, ways)` for each cell beyond `first`, and goes no farther where that is
  // false. Returns how many there were.
  template <typename Enter>
  int64_t Spread(Visit first, Enter enter);
  // Labels all that `start` reaches, and returns how many that is. Notes a loop if it meets one.
  int64_t Flood(grid::Cell start);
  Flaw TraceLoop(grid::Cell start);
  Flaw FindCutOff();
  void WalkSolution(grid::Cell start, grid::Cell goal, Features& features);
  // Labels a branch, notes those that it faces, and returns its size.
  int64_t WalkBranch(Visit first, uint8_t part);
  void TraceOutline(grid::Cell inside);
  void Paint(grid::Cell cell, uint8_t bits);

  const grid::Bitboard* open_ = nullptr;
  std::string* parts_ = nullptr;
  LabelSheet labels_;
  std::vector<Visit> stack_;
  std::array<Visit, kAtOnce> batch_ = {};
  std::vector<uint8_t> headings_;                  // Of the solution's steps.
  std::optional<std::array<grid::Cell, 2>> loop_;  // Two neighbours that were reached apart.
  std::vector<Span> rows_;
  std::vector<Span> columns_;
  std::vector<Label> last_faced_;  // By label: the last branch that was found to face it.
  int64_t outline_ = 0;
  int64_t facing_ = 0;
};

}  // namespace keiro::maze
