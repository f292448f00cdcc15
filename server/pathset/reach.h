#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "server/grid/board.h"
#include "server/pathset/block.h"
#include "server/pathset/path_set.h"

namespace keiro::pathset {

enum class Heading { kTowardGoal, kTowardStart };

// The cells of a path set that can be reached from one of its points on today's board.
//
// It crosses each block a row at a time and a word of cells at a time, with no queue and no costs
// to compare. It keeps its memory between uses. Not thread-safe.
class Reach {
 public:
  explicit Reach(Heading heading) : reversed_(heading == Heading::kTowardStart) {}

  // Spreads from `source`, an open cell, until it reaches `target`, and returns whether it did.
  bool SpreadUntil(const grid::Board& board, const PathSet& set, Point source, Point target);

  // Spreads as far as it can.
  void Spread(const grid::Board& board, const PathSet& set, Point source);

  // After SpreadUntil has succeeded: replaces `waypoints` with a path from its target to its
  // source.
  void TraceBack(const grid::Board& board, const PathSet& set,
                 std::vector<grid::Cell>& waypoints) const;

  // Whether a place of one of the set's blocks was reached.
  bool Has(size_t block, Place place) const { return sheets_[block].Has(Oriented(block, place)); }

  size_t bytes() const { return bits_.capacity() * sizeof(uint64_t); }

 private:
  // The cells in a word. The board is read one cell further each way, for the sides of diagonals.
  static constexpr int kWordCells = 62;
  static constexpr uint32_t kNowhere = ~uint32_t{0};

  // A block, turned the way of the heading, with a bit for each place.
  struct Sheet {
    Block block;
    int row_words = 0;
    uint64_t* bits = nullptr;
    bool seeded = false;  // Since it was last swept.

    uint64_t& WordOf(Place place) const {
      return bits[static_cast<size_t>(place.row) * row_words + place.column / kWordCells];
    }
    bool Has(Place place) const { return (WordOf(place) >> place.column % kWordCells & 1) != 0; }
    void Seed(Place place) {
      WordOf(place) |= uint64_t{1} << place.column % kWordCells;
      seeded = true;
    }
  };

  Place Oriented(size_t block, Place place) const {
    return reversed_ ? sheets_[block].block.Reversed(place) : place;
  }
  grid::Cost Oriented(grid::Cost cost) const { return reversed_ ? -cost : cost; }
  std::optional<Place> Find(const Sheet& sheet, Point point) const;

  bool Run(const grid::Board& board, const PathSet& set, Point source, std::optional<Point> target);
  void Start(const PathSet& set, Point source);
  void Sweep(const grid::Board& board, const Sheet& sheet, int rows);

  bool reversed_;
  std::vector<Sheet> sheets_;
  std::vector<uint64_t> bits_;
  std::vector<uint64_t> beside_;      // Sweep's memory of the last row, by word.
  std::vector<uint32_t> reached_in_;  // By joint: the block that reached it first.
  grid::Cell source_;
  grid::Cell target_;
  size_t target_block_ = 0;
};

}  // namespace keiro::pathset
