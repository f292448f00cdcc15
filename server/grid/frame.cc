#include "server/grid/frame.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"

namespace keiro::grid {
namespace {

constexpr double kLargestCoordinate = 1e15;
constexpr double kThinnestCell = 1e-9;

double CrossProduct(Vector a, Vector b) { return a.x * b.y - a.y * b.x; }
double Norm(Vector a) { return std::hypot(a.x, a.y); }

}  // namespace

absl::StatusOr<Frame> Frame::Create(Vector origin, Vector column, Vector row) {
  for (const double number : {origin.x, origin.y, column.x, column.y, row.x, row.y}) {
    if (std::abs(number) <= kLargestCoordinate) continue;  // Written so that NaN fails.
    return absl::InvalidArgumentError(absl::StrFormat(
        "the frame holds %g; its numbers must be within %g of 0", number, kLargestCoordinate));
  }
  const double area = std::abs(CrossProduct(column, row));
  if (area == 0) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "the frame's `column` is %g,%g and its `row` %g,%g; neither may be 0,0, nor may they be "
        "parallel",
        column.x, column.y, row.x, row.y));
  }
  const double side = std::max(Norm(column), Norm(row));
  const double least = kThinnestCell * std::max({1.0, side, Norm(origin)});
  if (area / side < least) {
    return absl::InvalidArgumentError(
        absl::StrFormat("the frame's cells are %g across, and must be at least %g to be told apart",
                        area / side, least));
  }
  return Frame(origin, column, row);
}

Vector Frame::ToCells(Vector world) const {
  const Vector offset = {world.x - origin_.x, world.y - origin_.y};
  const double area = CrossProduct(column_, row_);
  return {CrossProduct(offset, row_) / area, CrossProduct(column_, offset) / area};
}

Voxel Frame::ShiftFrom(const Frame& old) const {
  const Vector exact = ToCells(old.origin_);
  const Vector whole = {std::round(exact.x), std::round(exact.y)};
  if (column_ != old.column_ || row_ != old.row_ ||
      Norm({exact.x - whole.x, exact.y - whole.y}) > 1e-3) {
    return {};
  }
  constexpr double kOffEveryMap = 1 << 24;
  return {static_cast<int>(std::clamp(whole.x, -kOffEveryMap, kOffEveryMap)),
          static_cast<int>(std::clamp(whole.y, -kOffEveryMap, kOffEveryMap))};
}

}  // namespace keiro::grid
