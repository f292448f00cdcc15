#pragma once

#include <array>
#include <cstdint>

namespace keiro::grid {

// What a cell is made of. In a text map it is the cell's character.
using Terrain = uint8_t;

// A set of terrains that can be tested for 64 cells at once, in vector instructions.
class TerrainSet {
 public:
  TerrainSet();

  void Add(Terrain terrain) {
    table_[terrain / 128 * 16 + terrain % 16] |= static_cast<uint8_t>(1 << terrain / 16 % 8);
  }

  bool Has(Terrain terrain) const {
    return (table_[terrain / 128 * 16 + terrain % 16] >> terrain / 16 % 8 & 1) != 0;
  }

  // One bit for each of the 64 terrains at `cells`: whether it is in the set.
  uint64_t Members(const Terrain* cells) const { return members_(table_.data(), cells); }

 private:
  // A byte for each top bit and low four bits, with a bit for each value of the other three.
  alignas(16) std::array<uint8_t, 32> table_ = {};
  uint64_t (*members_)(const uint8_t* table, const Terrain* cells);
};

}  // namespace keiro::grid
