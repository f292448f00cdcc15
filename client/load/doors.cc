#include "client/load/doors.h"

#include <algorithm>

#include "absl/random/distributions.h"
#include "absl/strings/str_format.h"

namespace keiro::load {
namespace {

constexpr uint64_t kMostShut = 32;
constexpr int kLongestSide = 4;

}  // namespace

Doors::Doors(const v1::Map& map, const check::PlainGrid& grid, const Trips& trips, uint64_t seed)
    : map_(map.name()),
      first_version_(map.version()),
      grid_(grid),
      trips_(trips),
      seed_(seed),
      version_(map.version()) {}

absl::Status Doors::Edit(const Client& client, absl::Duration patience) {
  const std::unique_lock lock(editing_, absl::ToChronoNanoseconds(patience));
  if (!lock) return absl::DeadlineExceededError("earlier edits did not end in time");
  const uint64_t before = version_;
  const absl::StatusOr<v1::Map> map = client.EditMap(map_, {ChangeAfter(before)}, before);
  // Nobody else edits this map, so an edit that seemed to fail was applied after all.
  if (map.ok() || absl::IsAborted(map.status())) ++version_;
  if (!map.ok()) return map.status();

  const Shut shut = ShutAt(before + 1);
  if (map->version() == before + 1 && map->obstacles() == shut.end - shut.begin)
    return absl::OkStatus();
  return absl::InternalError(
      absl::StrFormat("an edit made version %d with %d obstacles, not version %d with %d",
                      map->version(), map->obstacles(), before + 1, shut.end - shut.begin));
}

v1::Change Doors::ChangeAfter(uint64_t version) const {
  const Shut shut = ShutAt(version);
  if (ShutAt(version + 1).end == shut.end) return RemoveObstacle(std::to_string(shut.begin));
  return PutObstacle(std::to_string(shut.end), AreaOf(shut.end));
}

check::PlainGrid Doors::GridAt(uint64_t version) const {
  check::PlainGrid grid = grid_;
  const Shut shut = ShutAt(version);
  for (uint64_t door = shut.begin; door < shut.end; ++door) {
    const Rectangle area = AreaOf(door);
    for (int row = 0; row < static_cast<int>(area.height); ++row) {
      std::fill_n(&grid.weights[grid.IndexOf({area.x, area.y + row})], area.width, 0);
    }
  }
  return grid;
}

Doors::Shut Doors::ShutAt(uint64_t version) const {
  const uint64_t edits = version - first_version_;
  const uint64_t earlier_doors = edits / (2 * kMostShut) * kMostShut;
  const uint64_t step = edits % (2 * kMostShut);
  const uint64_t shut = std::min(step, kMostShut);
  return {earlier_doors + (step - shut), earlier_doors + shut};
}

Rectangle Doors::AreaOf(uint64_t door) const {
  Random random(seed_ + door);
  const Cell origin = trips_.AnyCell(random);
  const auto side = [&](int room) {
    return 1 + absl::Uniform<uint32_t>(random, 0, std::min(room, kLongestSide));
  };
  return {origin.x, origin.y, side(grid_.width - origin.x), side(grid_.height - origin.y)};
}

}  // namespace keiro::load
