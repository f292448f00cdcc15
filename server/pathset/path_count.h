#pragma once

#include <cmath>
#include <cstdint>
#include <utility>

namespace keiro::pathset {

// A number of paths, which on an open map has thousands of digits. Exact up to 2^53.
class PathCount {
 public:
  explicit PathCount(double count = 0) : value_(count) {}

  PathCount& operator+=(PathCount other) {
    if (other.exponent_ > exponent_) std::swap(*this, other);
    value_ += other.exponent_ == exponent_ ? other.value_
                                           : std::ldexp(other.value_, other.exponent_ - exponent_);
    if (value_ > 0x1p512) {
      value_ *= 0x1p-256;
      exponent_ += 256;
    }
    return *this;
  }

  // The number, or 2^53 if it is more.
  uint64_t Saturated() const { return static_cast<uint64_t>(std::fmin(value_, 0x1p53)); }
  double Log10() const { return std::log10(value_) + exponent_ * std::log10(2.0); }

 private:
  double value_;
  int exponent_ = 0;  // Of 2.
};

}  // namespace keiro::pathset
