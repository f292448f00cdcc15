// Maps in a game's own world: frames, points, and what a map keeps when it is replaced.
#include <atomic>
#include <cstdlib>
#include <limits>
#include <string>
#include <thread>
#include <vector>

#include "tests/e2e/fixture/from_text.h"
#include "tests/e2e/fixture/test_server.h"

namespace keiro::e2e {
namespace {

using ::testing::ElementsAre;

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

class FrameTest : public ServerTest {
 protected:
  static v1::Frame Tiles(Point origin = {0, 0}) { return MakeFrame(origin, {16, 0}, {0, 16}); }

  v1::CreateMapResponse Create(const std::vector<std::string>& rows,
                               const CreateOptions& options) const {
    return client.CreateMap("m", rows, options).value();
  }

  v1::Path Find(Point start, Point goal, const std::string& options = "") const {
    return client.FindWorldPath("m", start, goal, FromText(options)).value().path();
  }

  // The map, with `x` where it is covered.
  std::string Covered() const {
    MapCells map = client.ReadCells("m").value();
    for (size_t i = 0; i < map.cells.size(); ++i) map.cells[i] = map.covered[i] ? 'x' : '.';
    return map.cells;
  }
};

TEST_F(FrameTest, APathIsAskedAndAnsweredInTheWorld) {
  Create({"...", "##.", "..."}, {.frame = Tiles({-32, 100})});
  const v1::Path path = Find({-32, 100}, {-16.5, 147.9});
  EXPECT_EQ(path.cost(), 6);
  EXPECT_FALSE(path.has_waypoints());
  EXPECT_THAT(Points(path),
              ElementsAre(Point{-24, 108}, Point{8, 108}, Point{8, 140}, Point{-24, 140}));
}

TEST_F(FrameTest, AMapWithoutAFrameHasCellsOfSideOne) {
  EXPECT_FALSE(client.CreateFloors("m", {{"..."}, {"..."}}).value().map().has_frame());
  EXPECT_THAT(Points(Find({0, 0, 1}, {2.9, 0.9, 1})),
              ElementsAre(Point{0.5, 0.5, 1}, Point{2.5, 0.5, 1}));
  const auto batch = client.FindWorldPaths("m", {{{0, 0}, {1, 0}}, {{0, 0, 1}, {1, 0, 1}}}).value();
  EXPECT_EQ(Points(batch.paths(0)).back(), (Point{1.5, 0.5, 0}));
  EXPECT_EQ(Points(batch.paths(1)).back(), (Point{1.5, 0.5, 1}));
}

TEST_F(FrameTest, APointIsTheCentreOfALargeUnitButATargetAtADistanceIsACell) {
  Create({"........", "........", "........"}, {.frame = Tiles()});
  EXPECT_THAT(Points(Find({23, 23}, {73, 9}, "profile {size: 2}")),
              ElementsAre(Point{16, 16}, Point{80, 16}));
  // A point in a corner of the map is not out of bounds.
  EXPECT_THAT(Points(Find({0, 0}, {127, 47}, "profile {size: 3}")),
              ElementsAre(Point{24, 24}, Point{104, 24}));
  EXPECT_EQ(Points(Find({0, 0}, {104, 24}, "profile {size: 3} terms {within: 1}")).back(),
            (Point{72, 24}));
}

TEST_F(FrameTest, APointThatNoCellHoldsIsOutOfBoundsAndSparesItsBatch) {
  Create({".."}, {.frame = Tiles()});
  std::vector<WorldQuery> queries = {{{0, 0}, {31.9, 15.9}}};
  for (const double x : {-0.001, 32.0, 1e10, -1e300, kInfinity, kNan}) {
    queries.push_back({{x, 0}, {0, 0}});
    queries.push_back({{0, 0}, {0, x}});
  }
  const auto batch = client.FindWorldPaths("m", queries).value();
  for (int i = 0; i < std::ssize(queries); ++i) {
    EXPECT_EQ(batch.paths(i).status(),
              i == 0 ? v1::PATH_STATUS_FOUND : v1::PATH_STATUS_OUT_OF_BOUNDS);
  }
}

TEST_F(FrameTest, TheLibraryConvertsAsTheServerDoes) {
  for (const v1::Frame& frame :
       {MakeFrame({0.25, 3}, {0.5, 0}, {0, -0.5}), MakeFrame({2, 0}, {0.5, 0.25}, {-0.5, 0.25})}) {
    const v1::Map map =
        Create(std::vector<std::string>(5, "....."), {.replace = true, .frame = frame}).map();
    for (const uint32_t size : {1, 2, 3}) {
      const Frame helper(map, size);
      const Cell middle = {1, 2};
      EXPECT_EQ(helper.ToCell(helper.ToPoint(middle)), middle);
      std::vector<WorldQuery> in_points;
      std::vector<Query> in_cells;
      for (int i = 0; i < 1600; ++i) {
        const std::div_t at = std::div(i, 40);
        const Point start = {at.rem / 8.0 - 0.5, at.quot / 8.0 - 0.5};
        in_points.push_back({start, helper.ToPoint(middle)});
        in_cells.push_back({helper.ToCell(start), middle});
      }
      v1::PathOptions options = FromText("terms {repeatable: true}");
      options.mutable_profile()->set_size(size);
      const auto points = client.FindWorldPaths("m", in_points, options).value();
      const auto cells = client.FindPaths("m", in_cells, options).value();
      for (int i = 0; i < cells.paths_size(); ++i)
        ASSERT_EQ(Points(points.paths(i)), helper.ToPoints(cells.paths(i))) << i;
    }
  }
}

TEST_F(FrameTest, ABadFrameIsRefused) {
  const auto create = [&](Point origin, Point column, Point row) {
    return client.CreateMap("m", {"."}, {.frame = MakeFrame(origin, column, row)});
  };
  const auto invalid = absl::StatusCode::kInvalidArgument;
  EXPECT_THAT(create({kNan, 0}, {1, 0}, {0, 1}), Fails(invalid, "holds nan"));
  EXPECT_THAT(create({0, 0}, {1e300, 0}, {0, 1}), Fails(invalid, "within 1e+15"));
  EXPECT_THAT(create({0, 0}, {1, 0}, {0, 0}), Fails(invalid, "0,0"));
  EXPECT_THAT(create({0, 0}, {1, 2}, {2, 4}), Fails(invalid, "parallel"));
  EXPECT_THAT(create({1e15, 0}, {1, 0}, {0, 1}), Fails(invalid, "told apart"));
  EXPECT_TRUE(client.ListMaps().value().empty());
}

TEST_F(FrameTest, TheFrameIsContentAndForksInheritIt) {
  Create({"."}, {.frame = Tiles()});
  EXPECT_TRUE(Create({"."}, {.frame = Tiles()}).unchanged());
  EXPECT_THAT(client.CreateMap("m", {"."}), Fails(absl::StatusCode::kAlreadyExists, "frame"));
  EXPECT_FALSE(Create({"."}, {.replace = true, .frame = Tiles({7, 0})}).unchanged());
  EXPECT_EQ(client.ForkMap("m", "fork").value().frame().origin().x(), 7);
}

TEST_F(FrameTest, AReplacementKeepsWhatTheGamePutOnTheMapAsFarAsItFits) {
  Create({"......"}, {});
  client
      .EditMap("m", {Block({1, 0}), Block({5, 0}), PutObstacle("cut", {3, 0, 3, 1}),
                     PutObstacle("gone", {4, 0}), SetWeight('W', 2, "boat"),
                     PutLink("ferry", {0, 0}, {2, 0}, 7, {.profiles = {"boat"}}),
                     PutLink("lost", {0, 0}, {4, 0}, 1), SetWeight('.', 5)})
      .value();
  const v1::Map map = Create({"...."}, {.replace = true, .keep_obstacles = true}).map();
  EXPECT_EQ(map.obstacles(), 1);
  EXPECT_EQ(map.links(), 1);
  EXPECT_EQ(Covered(), ".x.x");
  EXPECT_EQ(Find({0, 0}, {2, 0}).status(), v1::PATH_STATUS_UNREACHABLE);
  EXPECT_EQ(Find({0, 0}, {2, 0}, "profile {name: 'boat'}").cost(), 7);
  client.EditMap("m", {RemoveObstacle("cut"), Open({1, 0})}).value();
  EXPECT_EQ(Find({0, 0}, {3, 0}).cost(), 3);

  EXPECT_TRUE(Create({"...."}, {.replace = true, .keep_obstacles = true}).unchanged());
  EXPECT_EQ(Create({"..."}, {.replace = true}).map().links(), 0);
  EXPECT_THAT(client.CreateMap("m", {"."}, {.keep_obstacles = true}),
              Fails(absl::StatusCode::kInvalidArgument, "needs `replace`"));
}

TEST_F(FrameTest, ObstaclesKeepTheirPlaceInTheWorldWhenALevelGrowsToTheLeft) {
  Create({"..."}, {.frame = Tiles()});
  client.EditMap("m", {Block({0, 0}), PutObstacle("hut", {2, 0})}).value();
  Create({"....."}, {.replace = true, .frame = Tiles({-32, 0}), .keep_obstacles = true});
  EXPECT_EQ(Covered(), "..x.x");
  Create({"....."},
         {.replace = true, .frame = Tiles({512, 0}), .keep_obstacles = true});  // Dragged.
  EXPECT_EQ(Covered(), "..x.x");
  Create({"....."}, {.replace = true, .keep_obstacles = true});  // Another scale: they keep cells.
  EXPECT_EQ(Covered(), "..x.x");
}

TEST_F(FrameTest, AReplacementLosesNoEditThatWasAcknowledged) {
  Create({"."}, {});
  std::atomic<bool> done = false;
  uint32_t acknowledged = 0;
  std::thread editor([&] {
    while (!done) {
      const v1::Change change = PutObstacle(std::to_string(acknowledged), {0, 0});
      if (client.EditMap("m", {change}).ok()) ++acknowledged;
    }
  });
  for (size_t width = 2; width < 100; ++width)
    Create({std::string(width, '.')}, {.replace = true, .keep_obstacles = true});
  done = true;
  editor.join();
  EXPECT_EQ(client.GetMap("m").value().obstacles(), acknowledged);
}

}  // namespace
}  // namespace keiro::e2e
