#include "server/grid/region_labels.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace keiro::grid {

RegionLabels::RegionLabels(const Ways& ways)
    : RegionLabels(ways.room(), ways.rules().step,
                   ways.rules().motion == Motion::kOnFloors ? 0 : ways.OffsetOf({0, 0, 1})) {}

RegionLabels::RegionLabels(Bitboard open, StepRule rule, int floor_offset)
    : open_(std::move(open)), rule_(rule), runs_before_(open_.words().size()) {
  uint32_t runs = 0;
  for (size_t word = 1; word < runs_before_.size(); ++word) {
    runs_before_[word] = runs;
    runs += std::popcount(RunStarts(word));
  }
  labels_.resize(runs);
  std::iota(labels_.begin(), labels_.end(), 0);

  // A diagonal step with an open side joins nothing that two straight steps do not.
  const int pitch = open_.layout().pitch();
  const int aside = rule == StepRule::kAnySides ? 1 : 0;
  for (int dx = -aside; dx <= aside; ++dx) {
    offsets_.push_back(pitch + dx);
    for (int dy = -aside; dy <= aside && floor_offset != 0; ++dy) {
      offsets_.push_back(floor_offset + dy * pitch + dx);
    }
  }
  for (const int offset : offsets_) JoinRuns(offset);
  for (uint32_t run = 0; run < runs; ++run) {
    labels_[run] = labels_[run] == run ? count_++ : labels_[labels_[run]];
  }
}

size_t RegionLabels::bytes() const {
  return open_.bytes() + (runs_before_.size() + labels_.size()) * sizeof(uint32_t);
}

void RegionLabels::JoinRuns(int offset) {
  uint64_t carry = 0;
  for (Node first = 64; first + offset + 64 < open_.words().size() * 64; first += 64) {
    uint64_t touching = open_.words()[first / 64];
    if (touching != 0) touching &= open_.Word(first + offset);
    // Two runs touch along one stretch, so its first cell is enough.
    for (uint64_t starts = touching & ~(touching << 1 | carry); starts != 0; starts &= starts - 1) {
      const Node node = first + std::countr_zero(starts);
      const uint32_t a = RootOf(RunOf(node));
      const uint32_t b = RootOf(RunOf(node + offset));
      labels_[std::max(a, b)] = std::min(a, b);
    }
    carry = touching >> 63;
  }
}

uint32_t RegionLabels::RootOf(uint32_t run) {
  while (labels_[run] != run) {
    labels_[run] = labels_[labels_[run]];
    run = labels_[run];
  }
  return run;
}

}  // namespace keiro::grid
