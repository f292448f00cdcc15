// Counts what a layered map holds, to check a legend and to tell the user what one can name.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/formats/layered_map.h"

namespace keiro::formats {

// One value of one layer.
struct Kind {
  Traits traits;  // Its own, without its layer's.
  int64_t cells = 0;
};

// For each layer, its kinds by value.
using Census = std::vector<std::map<uint32_t, Kind>>;

absl::StatusOr<Census> TakeCensus(absl::string_view file, const LayeredMap& map);

// Lines such as "  class:Tree  (12 cells)" for the commonest labels and numbers, and how to use
// one.
std::string DescribeChoices(const LayeredMap& map, const Census& census);

}  // namespace keiro::formats
