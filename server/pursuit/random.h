#pragma once

#include <cstdint>

namespace keiro::pursuit {

// Spreads every bit of `value` over the whole result.
constexpr uint64_t Scramble(uint64_t value) {
  value = (value ^ value >> 30) * 0xBF58'476D'1CE4'E5B9;
  value = (value ^ value >> 27) * 0x94D0'49BB'1331'11EB;
  return value ^ value >> 31;
}

// SplitMix64. Unlike the standard distributions, it draws the same with every compiler.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(Scramble(seed)) {}

  uint64_t Bits() { return Scramble(state_ += 0x9E37'79B9'7F4A'7C15); }
  int Below(int bound) { return static_cast<int>((Bits() >> 32) * bound >> 32); }
  bool Percent(int chance) { return Below(100) < chance; }

 private:
  uint64_t state_;
};

}  // namespace keiro::pursuit
