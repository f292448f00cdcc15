#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "client/check/plain_grid.h"
#include "keiro/client.h"

namespace keiro::load {

// The tester's own copy of a map as it was before any edit. Immutable, so threads may share it.
class Level {
 public:
  // `profile` is as the server reports it, with nothing left unset. Each of `stairs` leads straight
  // up one floor, and down again.
  Level(Terrain terrain, v1::Profile profile, std::vector<Cell> stairs = {});

  int width() const { return static_cast<int>(terrain_.width); }
  int height() const { return static_cast<int>(terrain_.height); }
  int depth() const { return static_cast<int>(terrain_.depth); }
  check::Box Bounds() const { return {{}, width(), height(), depth()}; }
  double least_weight() const { return least_weight_; }

  // 0 if it is blocked. The cell must be on the map.
  double WeightAt(Cell cell) const {
    const size_t row = static_cast<size_t>(cell.z) * height() + cell.y;
    return weights_[static_cast<unsigned char>(terrain_.cells[row * width() + cell.x])];
  }
  // Whether a square unit has room on its floor.
  bool Fits(Cell position, int size) const;

  // The changes that put the stairs on the server's map.
  std::vector<v1::Change> PutStairs() const;

  // A part of it that spans every floor, in the form that answers are checked against. Its cells
  // count from the window's origin.
  check::PlainGrid GridOf(const check::Box& window) const;

 private:
  Terrain terrain_;
  v1::Profile profile_;
  std::vector<Cell> stairs_;
  std::array<double, 256> weights_ = {};
  double least_weight_ = check::kNoPath;
};

}  // namespace keiro::load
