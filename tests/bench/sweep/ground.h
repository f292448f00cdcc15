// The sweep's maps, and the places that are asked about on them.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tests/bench/baselines/terrain_finder.h"
#include "tests/bench/baselines/voxel_finder.h"
#include "tests/bench/features/level.h"

namespace keiro::bench::sweep {

enum class Kind { kPlain, kPainted, kWideUnit, kFloors, kWalking, kFlying, kMaze };

// The places of one question. Long trips lie alike on maps of every size, and short ones are as
// short on each.
struct Places {
  Voxel start;
  Voxel goal;
  Voxel near;                  // The start,
  std::vector<Voxel> chasers;  // as these are too.
  Voxel wall;                  // Near the goal.
  grid::Box tower;             // On the best path, but it leaves another.
  grid::Box rampart;           // Down the middle of the map, for a third of its height.
  std::vector<Journey> far;    // 16, of which the first is from the start to the goal.
  std::vector<Journey> crowd;  // 256 short trips.
  std::vector<Journey> lines;  // 4,096 more.
  std::vector<Voxel> walls;    // 4,096.
};

// A level, with its baseline.
struct Ground {
  explicit Ground(Level own);

  // By whichever of the two finders it has.
  double FindPath(const Journey& trip);

  Level level;
  std::optional<baselines::TerrainFinder> finder;
  std::optional<baselines::VoxelFinder> voxel_finder;
};

// Every kind of ground at one size. Each is made when it is first needed.
class Country {
 public:
  static constexpr int kQuestions = 32;

  // It writes its plain map into `folder`.
  Country(int side, std::filesystem::path folder);

  int side() const { return side_; }
  Ground& GroundOf(Kind kind);
  Places PlacesOf(Kind kind, int question);

  // Fills each `$name` in a message in protobuf's text format, or in the words of a command.
  enum class Form { kMessage, kWords };
  std::string Fill(const std::string& text, Form form, const Places& places, const std::string& id);

 private:
  Level LevelOf(Kind kind);
  Places DrawPlaces(int question);

  int side_;
  std::filesystem::path folder_;
  std::map<Kind, Ground> grounds_;
  std::vector<Places> places_;  // On the plain map.
};

}  // namespace keiro::bench::sweep
