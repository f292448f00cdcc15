// The fuzz targets. Each aborts if its reader crashes or gives a map that is not whole.
#pragma once

#include <map>
#include <string>

#include "absl/strings/string_view.h"

namespace keiro::formats {

// Returns whether the reader took the input.
using FuzzTarget = bool (*)(absl::string_view input);

// By name, which is also that of the folder of its seeds.
const std::map<std::string, FuzzTarget>& FuzzTargets();

}  // namespace keiro::formats
