// Queries and answers, between the API's messages and the engine's types. What comes in is checked.

#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "keiro/v1/path_service.pb.h"
#include "server/grid/map.h"
#include "server/route/query.h"
#include "server/rpc/cell_messages.h"

namespace keiro::rpc {

// Of a batch's queries, of one query's goals, and of the rectangles that it avoids.
inline constexpr int kMaxListed = 65'536;

absl::StatusOr<route::Algorithm> FromMessage(v1::Algorithm algorithm);
absl::Status CheckDetail(v1::Detail detail);
absl::Status CheckCost(const char* field, double cost);

absl::StatusOr<std::vector<grid::Box>> ToGoals(const Repeated<v1::Cell>& cells,
                                               const Repeated<v1::Rectangle>& areas);
inline absl::StatusOr<std::vector<grid::Box>> FromMessage(const v1::Goals& goals) {
  return ToGoals(goals.cells(), goals.areas());
}
absl::StatusOr<std::vector<grid::Box>> ToAvoided(const Repeated<v1::Rectangle>& areas,
                                                 const grid::Shape& shape);
// `map` must have any profile that they name.
absl::StatusOr<route::Terms> FromMessage(const v1::Terms& message, const grid::Map& map);

// `weights` are those of the board that gave the answer.
void ToMessage(const route::Answer& answer, const grid::Shape& shape,
               const grid::ReducedWeights& weights, v1::Detail detail, v1::Path& message);

// Keeps a reply of many paths under the 128 MiB that the API promises. Thread-safe.
class ReplySize {
 public:
  // At least the bytes that a path takes.
  static int64_t Of(const v1::Path& path);

  // Returns whether the reply still fits, and there is memory to send it.
  bool Add(int64_t bytes);
  absl::Status Check() const;

 private:
  static constexpr int64_t kMostBytes = 120'000'000;

  std::atomic<int64_t> bytes_ = 0;
};

}  // namespace keiro::rpc
