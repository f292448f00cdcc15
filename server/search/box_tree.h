#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "server/grid/shape.h"

namespace keiro::search {

// Some boxes in a binary tree of their hulls, to find the near ones among many.
class BoxTree {
 public:
  // Takes the parts of one box or more that are `within` another, and keeps its memory.
  void Reset(std::span<const grid::Box> boxes, const grid::Box& within) {
    if (within == within_ && std::ranges::equal(boxes, given_)) return;  // As through a batch.
    within_ = within;
    given_.assign(boxes.begin(), boxes.end());
    boxes_.clear();
    for (const grid::Box& box : boxes) boxes_.push_back(Overlap(box, within));
    hulls_.resize(2 * boxes.size() - 1);
    Build(0, boxes_);
  }

  std::span<const grid::Box> boxes() const { return boxes_; }
  const grid::Box& hull() const { return hulls_[0]; }

  // Calls `visit(box, measure(box))` for the boxes whose measure is at most `limit`, which `visit`
  // may lower. No box may measure less than one that holds it.
  template <typename Measure, typename Visit>
  void ForEachWithin(const int64_t& limit, Measure measure, Visit visit) const {
    Descend({measure(hull()), 0, boxes_.size()}, limit, measure, visit);
  }

  template <typename Measure>
  int64_t Least(Measure measure) const {
    if (boxes_.size() == 1) return measure(hull());
    int64_t limit = INT64_MAX;
    ForEachWithin(limit, measure, [&](const grid::Box& /*box*/, int64_t own) { limit = own - 1; });
    return limit + 1;
  }

 private:
  // A branch is stored as its hull, then its first half, then its second.
  struct Branch {
    int64_t measure;
    size_t index;
    size_t boxes;
  };

  void Build(size_t index, std::span<grid::Box> boxes) {
    grid::Box& all = hulls_[index] = boxes[0];
    for (const grid::Box& box : boxes) all = Hull(all, box);
    if (boxes.size() == 1) return;
    int grid::Voxel::*longest = &grid::Voxel::x;
    for (const auto axis : {&grid::Voxel::y, &grid::Voxel::z}) {
      if (all.size().*axis > all.size().*longest) longest = axis;
    }
    const size_t half = boxes.size() / 2;
    std::ranges::nth_element(boxes, boxes.begin() + static_cast<ptrdiff_t>(half), {},
                             [&](const grid::Box& box) { return (box.least + box.most).*longest; });
    Build(index + 1, boxes.first(half));
    Build(index + 2 * half, boxes.subspan(half));
  }

  template <typename Measure, typename Visit>
  void Descend(Branch branch, const int64_t& limit, Measure& measure, Visit& visit) const {
    if (branch.measure > limit) return;
    if (branch.boxes == 1) return visit(hulls_[branch.index], branch.measure);
    const size_t half = branch.boxes / 2;
    Branch near = {measure(hulls_[branch.index + 1]), branch.index + 1, half};
    Branch far = {measure(hulls_[branch.index + 2 * half]), branch.index + 2 * half,
                  branch.boxes - half};
    if (far.measure < near.measure) std::swap(near, far);
    Descend(near, limit, measure, visit);
    Descend(far, limit, measure, visit);
  }

  grid::Box within_;
  std::vector<grid::Box> given_;
  std::vector<grid::Box> boxes_;
  std::vector<grid::Box> hulls_;
};

}  // namespace keiro::search
