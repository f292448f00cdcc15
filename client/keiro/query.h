// The questions that a batch holds.
#pragma once

#include <optional>

#include "keiro/cell.h"
#include "keiro/frame.h"
#include "keiro/v1/path_service.pb.h"

namespace keiro {

struct Query {
  Cell start;
  Cell goal;
};

struct WorldQuery {
  Point start;
  Point goal;
};

// A query with several goals, or with `terms` of its own in place of its batch's.
inline v1::Query FullQuery(Cell start, const Goals& goals,
                           const std::optional<v1::Terms>& terms = std::nullopt) {
  v1::Query query;
  *query.mutable_start() = ToProto(start);
  *query.mutable_goals() = ToProto(goals);
  if (terms) *query.mutable_terms() = *terms;
  return query;
}

}  // namespace keiro
