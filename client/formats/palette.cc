#include "client/formats/palette.h"

#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "client/formats/map_file.h"

namespace keiro::formats {

Palette::Palette(absl::string_view taken)
    : free_("abcdefghijklmnopqrstuvwxyzCDEFHIJKLMNPQRUVYZ23456789") {
  for (int byte = 128; byte < 256; ++byte) free_ += static_cast<char>(byte);
  std::erase_if(free_, [&](char terrain) { return absl::StrContains(taken, terrain); });
}

absl::StatusOr<char> Palette::TerrainOf(double weight) {
  const bool in_range = weight >= 0.001 && weight <= 1e6;
  if (!in_range) {
    return absl::InvalidArgumentError(
        absl::StrFormat("a weight must be from 0.001 to 1,000,000, not %g", weight));
  }
  weight = std::round(weight * 1000) / 1000;
  if (weight == 1) return kOpenTerrain;
  for (const auto& [terrain, its_weight] : weights_) {
    if (its_weight == weight) return terrain;
  }
  if (free_.empty()) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "there are more than %d different weights; group them with --weight FROM..TO=WEIGHT",
        weights_.size()));
  }
  const std::string digits = absl::StrFormat("%g", weight);
  const size_t digit = digits.size() == 1 ? free_.find(digits) : std::string::npos;
  const char terrain = free_[digit == std::string::npos ? 0 : digit];
  std::erase(free_, terrain);
  weights_[terrain] = weight;
  return terrain;
}

}  // namespace keiro::formats
