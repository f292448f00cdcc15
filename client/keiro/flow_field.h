#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "absl/strings/string_view.h"
#include "keiro/cell.h"
#include "keiro/v1/survey_service.pb.h"

namespace keiro {

// For every cell, the first move of a shortest path to the cheapest goal, on one version of a map.
// A crowd of any size steers by it with no further call. Immutable, so threads may share it.
class FlowField {
 public:
  // `whole` is every page of one field, merged.
  explicit FlowField(v1::FindFlowFieldResponse whole);

  uint64_t version() const { return field_.version(); }

  // Where a unit on `cell` goes next: `cell` itself at a goal, and nowhere if it can reach none.
  std::optional<Cell> Next(Cell cell) const;

  // The id of the link that this move takes. Empty if it takes none.
  absl::string_view Link(Cell cell) const;

  // What the rest of the way costs. Nothing if there is none, or if costs were not asked for.
  std::optional<float> Cost(Cell cell) const;

  // Every cell with a way to a goal, row after row and floor after floor.
  std::vector<Cell> Cells() const;

 private:
  // The place of `cell` in the field's lists, if it has a way to a goal.
  std::optional<size_t> Find(Cell cell) const;
  const v1::Leap* LeapFrom(Cell cell) const;

  v1::FindFlowFieldResponse field_;
  Rectangle area_;
  std::unordered_map<size_t, int> leaps_;  // From a cell's place to its leap's.
};

}  // namespace keiro
