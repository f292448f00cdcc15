#pragma once

#include <bit>
#include <concepts>
#include <cstdint>

namespace keiro::grid {

// Spreads every bit of `value` over the whole result.
constexpr uint64_t Scramble(uint64_t value) {
  value = (value ^ value >> 30) * 0xBF58'476D'1CE4'E5B9;
  value = (value ^ value >> 27) * 0x94D0'49BB'1331'11EB;
  return value ^ value >> 31;
}

// SplitMix64. Unlike the standard distributions, it gives the same numbers on every platform.
class Random {
 public:
  static constexpr uint64_t kStride = 0x9E37'79B9'7F4A'7C15;

  explicit Random(uint64_t seed) : state_(Scramble(seed)) {}

  uint64_t Bits() { return Scramble(state_ += kStride); }

  // From 0 up to `limit`, and even to within `limit` parts in 2^32.
  template <std::integral Number>
  Number Below(Number limit) {
    return static_cast<Number>((Bits() >> 32) * static_cast<uint64_t>(limit) >> 32);
  }

  bool Chance(double chance) { return static_cast<double>(Bits() >> 11) < chance * 0x1p53; }
  bool Percent(int chance) { return Below(100) < chance; }

  // The place of one of the bits that are set, of which there must be some.
  int BitOf(unsigned bits) {
    for (int skip = Below(std::popcount(bits)); skip > 0; --skip) bits &= bits - 1;
    return std::countr_zero(bits);
  }

 private:
  uint64_t state_;
};

}  // namespace keiro::grid
