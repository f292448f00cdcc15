#include "server/pathset/upheaval.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

namespace keiro::pathset {
namespace {

using grid::Box;

// Past this many boxes of a kind, an edit counts as their hull.
constexpr size_t kMostBoxes = 32;

search::Destination PlaceAt(const grid::Ways& ways, const Box& box) {
  search::Destination place;
  place.Reset(ways, std::array{box}, {});
  return place;
}

}  // namespace

Upheaval::Gain::Gain(const grid::Ways& ways, const Box& box)
    : place(PlaceAt(ways, box)), to(ways, place), from(ways, place, grid::Flow::kBackward) {}

Upheaval::Upheaval(const grid::Map& before, const grid::Board& board)
    : ways_(board.ways()),
      difference_(grid::Difference::Between(before, board.map(), board.rules())) {
  for (std::vector<Box>* boxes : {&difference_.dearer, &difference_.cheaper, &difference_.edited}) {
    if (boxes->size() <= kMostBoxes) continue;
    *boxes = {std::reduce(boxes->begin(), boxes->end(), boxes->front(),
                          [](const Box& a, const Box& b) { return Hull(a, b); })};
  }
  for (const Box& box : difference_.cheaper) gains_.emplace_back(ways_, box);
}

bool Upheaval::MayBeat(grid::Voxel start, const Box& aim, grid::Cost cost) const {
  return std::ranges::any_of(
      gains_, [&](const Gain& gain) { return gain.to({start}) + gain.from(aim) < cost; });
}

}  // namespace keiro::pathset
