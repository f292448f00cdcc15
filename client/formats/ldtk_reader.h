// Reads one IntGrid layer of one level of an LDtk project (ldtk.io/json).
//
// A value has its number, and as a label the name that the project gives it. 0 is "empty".
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/document.h"
#include "client/formats/layered_map.h"
#include "client/formats/sources.h"

namespace keiro::formats {

bool IsLdtkProject(const Node& root);

// The names of the levels. In a project of several worlds each is "WORLD/LEVEL".
std::vector<std::string> LdtkLevels(const Node& project);

// A name may be empty if there is only one to choose.
absl::StatusOr<LayeredMap> ReadLdtk(const Node& project, const std::string& level_name,
                                    const std::string& layer_name, Sources& sources);

}  // namespace keiro::formats
