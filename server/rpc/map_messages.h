// Describing maps in the API's messages.

#pragma once

#include "keiro/v1/map_service.pb.h"
#include "server/world/live_map.h"

namespace keiro::rpc {

void Describe(const world::Summary& summary, v1::Map& message);

inline void DescribeLatest(const world::LiveMap& map, v1::Map& message) {
  Describe(map.Summarise(map.Latest()), message);
}

}  // namespace keiro::rpc
