#include "tests/bench/sweep/ground.h"

#include <algorithm>
#include <random>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "client/formats/map_writer.h"
#include "client/formats/text_file.h"
#include "server/maze/generator.h"
#include "tests/bench/benchmark_map.h"
#include "tests/bench/features/designer.h"

namespace keiro::bench::sweep {
namespace {

constexpr int kShortTrip = 20;  // The most cells each way.

// Joins what `write` makes of each cell.
template <typename Write>
std::string Joined(const std::vector<Voxel>& cells, const char* between, Write write) {
  return absl::StrJoin(cells, between, [&](std::string* text, Voxel at) { *text += write(at); });
}

std::string CellMessage(Voxel at) {
  return absl::StrFormat("{x: %d y: %d z: %d}", at.x, at.y, at.z);
}
std::string CellWord(Voxel at) { return absl::StrFormat("%d,%d,%d", at.x, at.y, at.z); }

// As Cells, or as Points with an `offset`.
std::string Packed(const std::vector<Voxel>& cells, double offset = 0) {
  const auto pair = [=](Voxel at) { return absl::StrCat(at.x + offset, ",", at.y + offset); };
  return absl::StrCat("{xy: [", Joined(cells, ",", pair), "]}");
}

std::string Opens(const std::vector<Journey>& trips) {
  std::string text;
  for (size_t id = 0; id < trips.size(); ++id) {
    absl::StrAppendFormat(&text, "opens {id: %d start %s goal %s} ", id,
                          CellMessage(trips[id].start), CellMessage(trips[id].goal));
  }
  return text;
}

std::string FirstNumbers(size_t count) {
  std::string text = "[0";
  for (size_t id = 1; id < count; ++id) absl::StrAppend(&text, ",", id);
  return text + "]";
}

}  // namespace

Ground::Ground(Level own) : level(std::move(own)) {
  if (MotionOf(level.profile) == grid::Motion::kOnFloors) {
    finder = level.ToBaseline();
  } else {
    voxel_finder.emplace(level.shape, level.cells, level.profile);
  }
}

double Ground::FindPath(const Journey& trip) {
  return finder.has_value() ? finder->FindPath(trip.start, trip.goal)
                            : voxel_finder->FindPath(trip.start, trip.goal);
}

Country::Country(int side, std::filesystem::path folder) : side_(side), folder_(std::move(folder)) {
  const std::string& cells = GroundOf(Kind::kPlain).level.cells;
  const auto text = formats::FormatMap(formats::MapFormat::kPlainRows, side, side, cells);
  Require(formats::WriteFile(folder_ / "plain.txt", text.value()).ok(), "cannot write the map");
  for (int question = 0; question < kQuestions; ++question) places_.push_back(DrawPlaces(question));
}

Ground& Country::GroundOf(Kind kind) {
  const auto made = grounds_.find(kind);
  return (made != grounds_.end() ? made : grounds_.emplace(kind, LevelOf(kind)).first)->second;
}

Level Country::LevelOf(Kind kind) {
  if (kind == Kind::kPlain) return Wilderness(side_);
  if (kind == Kind::kWalking) return Landscape(side_ / 3);
  if (kind == Kind::kMaze) {
    const int width = side_ | 1;
    return {{{width + 2, width + 2}, 1}, maze::Generate({.width = width}).value().Terrain()};
  }
  Level level = GroundOf(kind == Kind::kFlying ? Kind::kWalking : Kind::kPlain).level;
  if (kind == Kind::kPainted) return Painted(level);
  if (kind == Kind::kFloors) return Stacked(level);
  if (kind == Kind::kWideUnit) level.profile.size = 2;
  if (kind == Kind::kFlying) (level.profile = grid::Profile::Standard()).moves = 26;
  return level;
}

Places Country::DrawPlaces(int question) {
  Ground& ground = GroundOf(Kind::kPlain);
  const Level& level = ground.level;
  std::mt19937 random(question);
  const auto draw = [&](grid::Box box, bool open = true) {
    for (box = Overlap(box, level.shape.box());;) {
      if (const Voxel cell = AnyCellOf(box, random); level.IsOpen(cell) == open) return cell;
    }
  };
  const auto short_trips = [&](size_t count) {
    std::vector<Journey> trips(count);
    for (Journey& trip : trips) {
      trip.start = draw(level.shape.box());
      trip.goal = draw(Square(trip.start, kShortTrip));
    }
    return trips;
  };

  Places places;
  for (int i = 0; i < 16; ++i) places.far.push_back(level.trips[question + i * kQuestions]);
  places.start = places.far[0].start;
  places.goal = places.far[0].goal;
  places.near = draw(Square(places.start, kShortTrip));
  while (places.chasers.size() < 4)
    places.chasers.push_back(draw(Square(places.start, kShortTrip)));
  places.wall = WallAfter(level, places.goal);
  places.rampart = {{side_ / 2, side_ / 3}, {side_ / 2, 2 * side_ / 3}};
  places.crowd = short_trips(256);
  places.lines = short_trips(4096);
  while (places.walls.size() < 4096) places.walls.push_back(draw(level.shape.box(), false));

  ground.FindPath(places.far[0]);
  const std::vector<Voxel> path = CellsOf(ground.finder->waypoints());
  size_t along = path.size() / 2;
  do {
    places.tower = Overlap(Square(path.at(along--), 1), level.shape.box());
  } while (ground.finder->FindPathPast({&places.tower, 1}, places.start, places.goal) < 0);
  return places;
}

Places Country::PlacesOf(Kind kind, int question) {
  Places places = places_[question];
  if (const std::vector<Journey>& trips = GroundOf(kind).level.trips; !trips.empty()) {
    places.start = trips[question].start;
    places.goal = trips[question].goal;
  }
  return places;
}

std::string Country::Fill(const std::string& text, Form form, const Places& places,
                          const std::string& id) {
  const bool words = form == Form::kWords;
  const auto cell = words ? CellWord : CellMessage;
  const auto list = [&](const std::vector<Voxel>& cells) {
    return words ? Joined(cells, " ", cell) : absl::StrCat("[", Joined(cells, ",", cell), "]");
  };
  const auto packed = [&](const std::vector<Voxel>& cells) {
    return words ? list(cells) : Packed(cells);
  };
  const auto chaser = [](Voxel at) { return absl::StrCat("chasers {cell ", CellMessage(at), "}"); };
  const auto area = [&](const grid::Box& box) {
    const auto [width, height, depth] = box.size();
    return words ? absl::StrCat(cell(box.least), "+", width, "x", height)
                 : absl::StrFormat("{origin %s width: %d height: %d}", cell(box.least), width,
                                   height);
  };

  return absl::StrReplaceAll(
      text, {{"$id", id},
             {"$side", absl::StrCat(side_)},
             {"$odd_side", absl::StrCat(side_ | 1)},
             {"$folder", folder_.string()},
             {"$terrain", GroundOf(Kind::kPlain).level.cells},
             {"$start", cell(places.start)},
             {"$goal", cell(places.goal)},
             {"$near", cell(places.near)},
             {"$wall", cell(places.wall)},
             {"$packed_start", Packed({places.start})},
             {"$packed_goal", Packed({places.goal})},
             {"$packed_near", Packed({places.near})},
             {"$packed_wall", Packed({places.wall})},
             {"$tower", area(places.tower)},
             {"$rampart", area(places.rampart)},
             {"$chasers", words ? list(places.chasers) : Joined(places.chasers, " ", chaser)},
             {"$goals", list(EndsOf(places.far, &Journey::goal))},
             {"$far_starts", packed(EndsOf(places.far, &Journey::start))},
             {"$far_goals", packed(EndsOf(places.far, &Journey::goal))},
             {"$far_opens", Opens(places.far)},
             {"$crowd_starts", Packed(EndsOf(places.crowd, &Journey::start))},
             {"$crowd_goals", Packed(EndsOf(places.crowd, &Journey::goal))},
             {"$crowd_start_points", Packed(EndsOf(places.crowd, &Journey::start), 0.5)},
             {"$crowd_goal_points", Packed(EndsOf(places.crowd, &Journey::goal), 0.5)},
             {"$crowd_opens", Opens(places.crowd)},
             {"$crowd_ids", FirstNumbers(places.crowd.size())},
             {"$line_starts", Packed(EndsOf(places.lines, &Journey::start))},
             {"$line_goals", Packed(EndsOf(places.lines, &Journey::goal))},
             {"$walls", Packed(places.walls)}});
}

}  // namespace keiro::bench::sweep
