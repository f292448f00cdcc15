#pragma once

#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace keiro::formats {

// Makes up a terrain for each weight: `.` for 1, the digit for 2 to 9, and then letters.
class Palette {
 public:
  // `taken` are terrains that mean something else.
  explicit Palette(absl::string_view taken = "");

  // Fails if the weight is out of range, or if no terrain is left.
  absl::StatusOr<char> TerrainOf(double weight);

  const std::map<char, double>& weights() const { return weights_; }

 private:
  std::string free_;
  std::map<char, double> weights_;
};

}  // namespace keiro::formats
