// Maps, between the API's messages and the engine's types.

#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "keiro/v1/map_service.pb.h"
#include "server/world/live_map.h"

namespace keiro::rpc {

// From the field `lease_seconds`, where 0 asks for none.
absl::StatusOr<std::optional<std::chrono::milliseconds>> ToLease(uint32_t seconds);

void Describe(const world::Summary& summary, v1::Map& message);

inline void DescribeLatest(const world::LiveMap& map, v1::Map& message) {
  Describe(map.Summarise(map.Latest()), message);
}

}  // namespace keiro::rpc
