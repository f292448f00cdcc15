#include "client/load/test_map.h"

#include <algorithm>
#include <iostream>
#include <random>
#include <utility>

#include "absl/strings/str_format.h"

namespace keiro::load {
namespace {

std::string RandomName() {
  std::random_device random;
  return absl::StrFormat("load-%08x%08x%08x%08x", random(), random(), random(), random());
}

bool Knows(const v1::Profile& profile, uint32_t terrain) {
  return std::ranges::any_of(
      profile.terrains(), [&](const v1::TerrainRule& rule) { return rule.terrain() == terrain; });
}

v1::Profile Override(const v1::Profile& base, v1::Profile rules) {
  if (rules.moves() == 0) rules.set_moves(base.moves());
  if (rules.corners() == v1::CORNERS_UNSPECIFIED) rules.set_corners(base.corners());
  for (const v1::TerrainRule& rule : base.terrains()) {
    if (!Knows(rules, rule.terrain())) *rules.add_terrains() = rule;
  }
  return rules;
}

// Gives `profile` a blocked terrain that no cell has yet. If it knows all 256, the server refuses
// it.
char AddWall(v1::Profile& profile) {
  uint32_t terrain = 0;
  while (Knows(profile, terrain)) ++terrain;
  v1::TerrainRule& rule = *profile.add_terrains();
  rule.set_terrain(terrain);
  rule.set_blocked(true);
  return static_cast<char>(terrain);
}

}  // namespace

TestMap::TestMap(Client client) : TestMap(std::move(client), RandomName()) {}

TestMap::TestMap(Client client, std::string name)
    : client_(std::move(client)), name_(std::move(name)) {}

TestMap::~TestMap() {
  const absl::Status status = client_.DeleteMap(name_);
  if (status.ok() || absl::IsNotFound(status)) return;
  std::cerr << "keiro: the test's map may be left on the server; run `keiro map delete " << name_
            << "`\n";
}

absl::Status TestMap::CopyFrom(const std::string& source, CreateOptions options) const {
  absl::StatusOr<MapCells> read = client_.ReadCells(source);
  if (!read.ok()) return read.status();
  auto& [map, cells, covered] = *read;
  options.profile = Override(map.profile(), options.profile);
  const char wall = AddWall(options.profile);
  for (size_t i = 0; i < cells.size(); ++i) {
    if (covered[i]) cells[i] = wall;
  }
  const Terrain terrain{map.width(), map.height(), std::move(cells)};
  return client_.CreateMap(name_, terrain, options).status();
}

}  // namespace keiro::load
