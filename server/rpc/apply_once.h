#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "server/grid/status_macros.h"
#include "server/rpc/footprint.h"
#include "server/rpc/map_messages.h"
#include "server/rpc/request_ids.h"
#include "server/world/world.h"

namespace keiro::rpc {

// Has `apply` change the map of this name, unless the request has been applied before.
template <typename Request, typename Response>
absl::Status ApplyOnce(world::World& world, const std::string& name, const Request& request,
                       Response& response,
                       absl::FunctionRef<absl::Status(const store::Request&)> apply) {
  KEIRO_ASSIGN_OR_RETURN(once, RequestOf(request));
  const auto afford_and_apply = [&] {
    KEIRO_RETURN_IF_ERROR(AffordFootprint(request));
    return apply(once);
  };
  KEIRO_ASSIGN_OR_RETURN(version, world.Once(name, once, afford_and_apply));
  if (!version.has_value()) return absl::OkStatus();
  response.set_repeated(true);
  if constexpr (requires { response.mutable_map(); }) {
    if (const auto map = world.Find(name); map.ok()) ToMessage(**map, *response.mutable_map());
    response.mutable_map()->set_name(name);
    response.mutable_map()->set_version(*version);
  }
  return absl::OkStatus();
}

}  // namespace keiro::rpc
