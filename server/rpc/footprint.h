// About how much memory a request would leave in use, by the request alone, so that it can be
// refused before any is taken. One that is out of bounds counts for little, and its handler refuses
// it. The memory of uploads, views, searches and sessions is asked for where it is needed.

#pragma once

#include <cstddef>

#include "absl/status/status.h"
#include "keiro/v1/map_service.pb.h"
#include "keiro/v1/maze_service.pb.h"
#include "keiro/v1/session_service.pb.h"
#include "server/search/interrupt.h"

namespace keiro::rpc {

size_t FootprintOf(const v1::CreateMapRequest& request);
size_t FootprintOf(const v1::GenerateMazeRequest& request);
size_t FootprintOf(const v1::OrderMazeRequest& request);
size_t FootprintOf(const v1::EditMapRequest& request);
size_t FootprintOf(const v1::TryEditRequest& request);
size_t FootprintOf(const v1::TryEditsRequest& request);  // On each core.
size_t FootprintOf(const v1::TickRequest& request);
size_t FootprintOf(const v1::ForkMapRequest& request);
size_t FootprintOf(const v1::OpenGroupRequest& request);
inline size_t FootprintOf(const v1::DeleteMapRequest& /*request*/) { return 0; }

// Claims it until the call ends. A repeat of a request takes none, so ask within World::Once.
absl::Status AffordFootprint(const auto& request) {
  const size_t bytes = FootprintOf(request);
  return bytes == 0 ? absl::OkStatus() : search::Interrupt::Afford(bytes, search::Need::kLasting);
}

}  // namespace keiro::rpc
