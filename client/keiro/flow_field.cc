#include "keiro/flow_field.h"

#include <utility>

namespace keiro {
namespace {

constexpr char kNoWay = '\xFF';

}  // namespace

FlowField::FlowField(v1::FindFlowFieldResponse whole)
    : field_(std::move(whole)), area_(FromProto(field_.area())) {
  for (int i = 0; i < field_.leaps_size(); ++i) {
    if (const auto place = Find(FromProto(field_.leaps(i).from()))) leaps_[*place] = i;
  }
}

std::optional<Cell> FlowField::Next(Cell cell) const {
  const std::optional<size_t> place = Find(cell);
  if (!place) return std::nullopt;
  if (const v1::Leap* leap = LeapFrom(cell)) return FromProto(leap->to());
  const int step = static_cast<unsigned char>(field_.steps()[*place]);
  return Cell{cell.x + step % 3 - 1, cell.y + step / 3 % 3 - 1, cell.z + step / 9 - 1};
}

absl::string_view FlowField::Link(Cell cell) const {
  const v1::Leap* leap = LeapFrom(cell);
  if (leap == nullptr) return {};
  return leap->link();
}

std::optional<float> FlowField::Cost(Cell cell) const {
  const std::optional<size_t> place = Find(cell);
  if (!place || std::cmp_greater_equal(*place, field_.costs_size())) return std::nullopt;
  return field_.costs(static_cast<int>(*place));
}

std::vector<Cell> FlowField::Cells() const {
  std::vector<Cell> cells;
  for (size_t place = 0; place < field_.steps().size(); ++place) {
    if (field_.steps()[place] == kNoWay) continue;
    const size_t row = place / area_.width;
    cells.push_back({area_.x + static_cast<int32_t>(place % area_.width),
                     area_.y + static_cast<int32_t>(row % area_.height),
                     area_.z + static_cast<int32_t>(row / area_.height)});
  }
  return cells;
}

std::optional<size_t> FlowField::Find(Cell cell) const {
  // Unsigned, so that a cell before the origin is far beyond the area.
  const auto x = static_cast<uint64_t>(int64_t{cell.x} - area_.x);
  const auto y = static_cast<uint64_t>(int64_t{cell.y} - area_.y);
  const auto z = static_cast<uint64_t>(int64_t{cell.z} - area_.z);
  if (x >= area_.width || y >= area_.height || z >= area_.depth) return std::nullopt;
  const size_t place = (z * area_.height + y) * area_.width + x;
  if (place >= field_.steps().size() || field_.steps()[place] == kNoWay) return std::nullopt;
  return place;
}

const v1::Leap* FlowField::LeapFrom(Cell cell) const {
  const std::optional<size_t> place = Find(cell);
  const auto leap = place ? leaps_.find(*place) : leaps_.end();
  return leap == leaps_.end() ? nullptr : &field_.leaps(leap->second);
}

}  // namespace keiro
