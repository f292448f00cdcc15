// What tests of storage compare, and where they keep it.

#pragma once

#include <bitset>
#include <filesystem>
#include <map>
#include <optional>
#include <ostream>
#include <string>

#include "server/grid/map.h"
#include "tests/server/support/scene.h"

namespace keiro::test {

// All that any call can learn of a map, taken without the store's code.
struct Contents {
  explicit Contents(const grid::Map& map);

  friend bool operator==(const Contents&, const Contents&) = default;

  Drawing drawing;
  Drawing without_obstacles;
  std::string terrain;
  std::string first_terrain;
  std::map<std::string, grid::Obstacle> obstacles;
  std::map<std::string, grid::Link> links;
  grid::Profile profile;
  std::map<std::string, grid::Overrides> named_profiles;
  std::optional<grid::Frame> frame;
  std::bitset<256> terrains;
  grid::Weight link_divisor;
};

void PrintTo(const Contents& contents, std::ostream* out);

// A folder that goes with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() { std::filesystem::remove_all(path_); }

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace keiro::test
