#pragma once

#include <bit>
#include <cstdint>

namespace keiro::maze {

// SplitMix64. Unlike the standard distributions, it gives the same numbers on every platform.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(Mix(seed)) {}

  // A number that looks unrelated to those of nearby keys.
  static constexpr uint64_t Mix(uint64_t key) {
    key = (key ^ key >> 30) * 0xBF58'476D'1CE4'E5B9;
    key = (key ^ key >> 27) * 0x94D0'49BB'1331'11EB;
    return key ^ key >> 31;
  }

  uint64_t Next() { return Mix(state_ += 0x9E37'79B9'7F4A'7C15); }

  // From 0 up to `limit`, and even to within `limit` parts in 2^32.
  uint32_t Below(uint64_t limit) { return static_cast<uint32_t>((Next() >> 32) * limit >> 32); }

  bool Chance(double chance) { return static_cast<double>(Next() >> 11) < chance * 0x1p53; }

  // The place of one of the bits that are set, of which there must be some.
  int BitOf(unsigned bits) {
    for (uint32_t skip = Below(std::popcount(bits)); skip > 0; --skip) bits &= bits - 1;
    return std::countr_zero(bits);
  }

 private:
  uint64_t state_;
};

}  // namespace keiro::maze
