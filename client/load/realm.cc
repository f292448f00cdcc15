#include "client/load/realm.h"

#include "client/load/terrain.h"

namespace keiro::load {
namespace {

constexpr int kFloors = 4;
constexpr int kRoadSpacing = 64;
constexpr int kRoadCells = 3;
constexpr int kPlotSide = kRoadSpacing - kRoadCells;  // Of the land between four roads.
constexpr char kRoad = '=';
constexpr char kSwamp = '~';

// Fills the plots of a realm, each given by its corner.
class Landscaper {
 public:
  Landscaper(Realm& realm, Random& random) : realm_(realm), random_(random) {}

  void Fill(Cell plot) {
    const int percent = Between(random_, 0, 99);
    if (percent < 20) return Scatter(plot, kSwamp, /*count=*/12, /*least=*/8, /*most=*/28);
    if (percent < 45) return Scatter(plot, '#', /*count=*/60, /*least=*/1, /*most=*/4);
    if (percent < 90) return BuildVillage(plot);
    BuildKeep(plot);
  }

 private:
  // A rectangle of random sides, somewhere in a square.
  Rectangle Place(Cell corner, int room, int least, int most) {
    const int width = Between(random_, least, most);
    const int height = Between(random_, least, most);
    return AreaAt({corner.x + Between(random_, 0, room - width),
                   corner.y + Between(random_, 0, room - height), corner.z},
                  width, height);
  }

  void Scatter(Cell plot, char paint, int count, int least, int most) {
    for (; count > 0; --count) Paint(realm_.terrain, Place(plot, kPlotSide, least, most), paint);
  }

  void BuildWalls(Rectangle area) {
    Paint(realm_.terrain, area, '#');
    Paint(realm_.terrain, {area.x + 1, area.y + 1, area.width - 2, area.height - 2, area.z}, '.');
  }

  // In the top or the bottom wall.
  void AddDoor(Rectangle walls, bool top, int width) {
    const int x = walls.x + Between(random_, 1, static_cast<int>(walls.width) - 1 - width);
    const int y = top ? walls.y : walls.y + static_cast<int>(walls.height) - 1;
    Paint(realm_.terrain, realm_.doors.emplace_back(AreaAt({x, y, walls.z}, width, 1)), '.');
  }

  // Some doors are too narrow for the larger units.
  void BuildVillage(Cell plot) {
    constexpr int kLot = kPlotSide / 2;
    for (const int y : {0, kLot}) {
      for (const int x : {0, kLot}) {
        const Rectangle house = Place({plot.x + x + 2, plot.y + y + 2, plot.z}, kLot - 4, 8, 22);
        BuildWalls(house);
        const bool top = absl::Bernoulli(random_, 0.5);
        AddDoor(house, top, Between(random_, 1, 3));
      }
    }
  }

  void BuildKeep(Cell plot) {
    const Rectangle keep = Place(plot, kPlotSide, kPlotSide - 10, kPlotSide);
    BuildWalls(keep);
    for (const bool top : {true, false}) AddDoor(keep, top, /*width=*/4);
  }

  Realm& realm_;
  Random& random_;
};

}  // namespace

Realm Realm::Generate(int side, Random& random) {
  Realm realm = {BlankTerrain(side, side, kFloors), {}, {}, {}};
  for (const auto& [terrain, weight] : {std::pair(kRoad, 0.5), std::pair(kSwamp, 3.0)}) {
    v1::TerrainRule& rule = *realm.profile.add_terrains();
    rule.set_terrain(terrain);
    rule.set_weight(weight);
  }
  for (int road = 0; road < side; road += kRoadSpacing) {
    Paint(realm.terrain, AreaAt({road, 0}, kRoadCells, side, kFloors), kRoad);
    Paint(realm.terrain, AreaAt({0, road}, side, kRoadCells, kFloors), kRoad);
  }
  Landscaper landscaper(realm, random);
  for (int z = 0; z < kFloors; ++z) {
    for (int y = 0; y < side; y += kRoadSpacing) {
      for (int x = 0; x < side; x += kRoadSpacing)
        landscaper.Fill({x + kRoadCells, y + kRoadCells, z});
    }
  }
  // Each is at some crossroads of its district.
  const auto crossroads = [&](int district) {
    return district + kRoadSpacing * Between(random, 0, kDistrictSide / kRoadSpacing - 1);
  };
  for (int z = 0; z + 1 < kFloors; ++z) {
    for (int y = 0; y < side; y += kDistrictSide) {
      for (int x = 0; x < side; x += kDistrictSide)
        realm.stairs.push_back({crossroads(x), crossroads(y), z});
    }
  }
  return realm;
}

}  // namespace keiro::load
