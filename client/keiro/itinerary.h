#pragma once

#include <optional>

#include "absl/strings/string_view.h"
#include "keiro/cell.h"
#include "keiro/v1/path_service.pb.h"

namespace keiro {

// A path that a unit is walking, one step or link at a time. The path must be in cells, and not
// smoothed. Not thread-safe.
class Itinerary {
 public:
  Itinerary() = default;
  explicit Itinerary(v1::Path path);

  // As it was given.
  const v1::Path& path() const { return path_; }

  // Where the next step or link leads. Nothing at the end, or if there is no path.
  std::optional<Cell> Next() const;

  // The id of the link that this move takes. Empty if it takes none.
  absl::string_view Link() const;

  // Makes that move, if there is one, and returns where it led.
  std::optional<Cell> Advance();

  // The waypoints and hops from where the unit is. Its costs are 0, since only the server knows
  // them.
  v1::Path Rest() const;

 private:
  v1::Path path_;
  Cell at_;
  int waypoint_ = 0;  // The last that it has reached.
  int hop_ = 0;       // The first that it has yet to take.
};

}  // namespace keiro
