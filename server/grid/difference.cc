#include "server/grid/difference.h"

#include <algorithm>

#include "server/grid/footing.h"

namespace keiro::grid {
namespace {

// Adds the box of the positions whose moves may land on these cells or pass through them.
void Note(const Shape& shape, const Rules& rules, TileCells cells, std::vector<Box>& boxes) {
  if (cells.bits == 0) return;
  const Box hull = cells.Hull(shape);
  const int floors = std::max(
      {rules.motion == Motion::kFlying ? 1 : 0, rules.walking.step_up, rules.walking.drop});
  const Voxel beside = {1, 1, floors};
  boxes.push_back(Overlap({hull.least - beside, hull.most + beside}, shape.box()));
}

void NoteLinks(const Links& links, const Links& others, const Rules& rules,
               std::vector<Box>& boxes) {
  links.ForEachMissingFrom(others, [&](const Link& link) {
    if (!link.Admits(rules.profile)) return;
    boxes.push_back({link.from});
    if (link.both_ways) boxes.push_back({link.to});
  });
}

}  // namespace

Difference Difference::Between(const Map& before, const Map& after, const Rules& rules) {
  Difference difference;
  ForEachAffectedTile(before, after, rules, [&](Cell origin) {
    const Footing was = FootingOf(before, rules, origin);
    const Footing is = FootingOf(after, rules, origin);
    uint64_t lost = (was.open & ~is.open) | (was.room & ~is.room);
    uint64_t gained = (is.open & ~was.open) | (is.room & ~was.room);
    if (!rules.weights.uniform()) {
      const TileGrades old_grades = GradesOf(before, rules, origin, was.open);
      const TileGrades grades = GradesOf(after, rules, origin, is.open);
      for (size_t at = 0; at < grades.size(); ++at) {
        lost |= static_cast<uint64_t>(grades[at] > old_grades[at]) << at;
        gained |= static_cast<uint64_t>(grades[at] < old_grades[at]) << at;
      }
    }
    Note(after.shape(), rules, {origin, lost}, difference.dearer);
    Note(after.shape(), rules, {origin, gained}, difference.cheaper);
  });
  after.ForEachChangedTile(before, [&](Cell origin) {
    difference.edited.push_back(TileCells{origin, ~uint64_t{0}}.Hull(after.shape()));
  });
  if (!after.PricedAlike(before)) difference.edited = {after.shape().box()};
  NoteLinks(before.links(), after.links(), rules, difference.dearer);
  NoteLinks(after.links(), before.links(), rules, difference.cheaper);
  return difference;
}

}  // namespace keiro::grid
