#pragma once

#include "absl/status/statusor.h"
#include "keiro/v1/survey_service.pb.h"
#include "server/grid/status_macros.h"
#include "server/rpc/profile_messages.h"
#include "server/world/world.h"

namespace keiro::rpc {

// The version of a map that a request is about, as its unit sees it.
inline absl::StatusOr<world::Snapshot> ReadSubject(world::World& world,
                                                   const v1::Subject& subject) {
  KEIRO_ASSIGN_OR_RETURN(map, world.Use(subject.map()));
  KEIRO_ASSIGN_OR_RETURN(profile, FromMessage(subject.profile()));
  return map->Read(profile, subject.version());
}

}  // namespace keiro::rpc
