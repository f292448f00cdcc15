// Internal to the library.
#pragma once

#include <string>

#include "keiro/cell.h"
#include "keiro/v1/path_service.pb.h"

namespace keiro {

// One query, as both a single call and a stream send it.
inline v1::FindPathRequest PathRequest(const std::string& map, Cell start, const Goals& goals,
                                       const v1::PathOptions& options) {
  v1::FindPathRequest request;
  request.set_map(map);
  *request.mutable_start() = ToProto(start);
  v1::Goals places = ToProto(goals);
  request.mutable_goals()->Swap(places.mutable_cells());
  request.mutable_goal_areas()->Swap(places.mutable_areas());
  *request.mutable_options() = options;
  return request;
}

}  // namespace keiro
