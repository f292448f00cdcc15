// Maps, between the API's messages and the engine's types. What comes in is checked.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "keiro/v1/map_service.pb.h"
#include "server/world/live_map.h"

namespace keiro::rpc {

// `upload` holds the cells of the upload that it names, if it names one.
absl::StatusOr<grid::Map> ToMap(const v1::CreateMapRequest& request, const std::string& upload);

void ToMessage(const world::Summary& summary, v1::Map& message);

// At its latest version.
inline void ToMessage(const world::LiveMap& map, v1::Map& message) {
  ToMessage(map.Summarise(map.Latest()), message);
}

// The outcome of a try that failed.
void ToMessage(const absl::Status& error, v1::TryOutcome& message);

}  // namespace keiro::rpc
