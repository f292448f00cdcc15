// The C++ library against a real server.
#include "keiro/client.h"

#include <algorithm>
#include <future>
#include <numbers>
#include <string>
#include <vector>

#include "tests/e2e/fixture/test_server.h"

namespace keiro::e2e {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::SizeIs;

using std::numbers::sqrt2;
using Code = absl::StatusCode;

class ClientTest : public ServerTest {
 protected:
  v1::Path Find(Cell start, Cell goal, const v1::PathOptions& options = {}) const {
    return client.FindPath("town", start, goal, options).value().path();
  }

  // Whether a unit can cross the town's wall.
  bool GapIsOpen() const { return Find({0, 2}, {8, 2}).status() == v1::PATH_STATUS_FOUND; }
};

TEST_F(ClientTest, FindsAPathInEachDetail) {
  ASSERT_TRUE(client.CreateMap("town", {"...", "##."}).ok());
  EXPECT_THAT(Waypoints(Find({0, 0}, {2, 1})), ElementsAre(Cell{0, 0}, Cell{2, 0}, Cell{2, 1}));
  v1::PathOptions options;
  options.set_detail(v1::DETAIL_CELLS);
  EXPECT_THAT(Waypoints(Find({0, 0}, {2, 1}, options)), SizeIs(4));
  options.set_detail(v1::DETAIL_COST);
  EXPECT_THAT(Waypoints(Find({0, 0}, {2, 1}, options)), IsEmpty());
  EXPECT_EQ(Find({0, 0}, {2, 1}, options).cost(), 3);
}

TEST_F(ClientTest, EveryAlgorithmGivesTheSameCost) {
  CreateTown();
  ASSERT_TRUE(client.WaitForIndexes("town").value().indexes().ready());
  for (const auto& [algorithm, layer] : {std::pair{v1::ALGORITHM_AUTO, v1::LAYER_LABELS},
                                         {v1::ALGORITHM_LANDMARKS, v1::LAYER_LANDMARKS},
                                         {v1::ALGORITHM_ASTAR, v1::LAYER_ASTAR},
                                         {v1::ALGORITHM_JPS, v1::LAYER_JUMP},
                                         {v1::ALGORITHM_PRESEARCH, v1::LAYER_PRESEARCH},
                                         {v1::ALGORITHM_PRESEARCH_SIDES, v1::LAYER_PRESEARCH}}) {
    v1::PathOptions options;
    options.set_algorithm(algorithm);
    const v1::Path path = Find({0, 0}, {8, 0}, options);
    EXPECT_NEAR(path.cost(), 4 + 4 * sqrt2, 1e-5);
    EXPECT_EQ(path.layer(), layer) << v1::Algorithm_Name(algorithm);
  }
  EXPECT_EQ(Find({0, 0}, {3, 1}).layer(), v1::LAYER_DIRECT);
}

TEST_F(ClientTest, ABatchAnswersEachQueryWithItsOwnStatus) {
  CreateTown();
  const v1::Map map = client.EditMap("town", {Block({4, 2})}).value();
  const v1::FindPathsResponse batch = client
                                          .FindPaths("town", {{{0, 0}, {3, 0}},
                                                              {{0, 0}, {8, 0}},
                                                              {{4, 0}, {0, 0}},
                                                              {{0, 0}, {4, 2}},
                                                              {{-1, 0}, {0, 0}}})
                                          .value();
  std::vector<v1::PathStatus> statuses;
  for (const v1::Path& path : batch.paths()) statuses.push_back(path.status());
  EXPECT_THAT(statuses, ElementsAre(v1::PATH_STATUS_FOUND, v1::PATH_STATUS_UNREACHABLE,
                                    v1::PATH_STATUS_START_BLOCKED, v1::PATH_STATUS_GOAL_BLOCKED,
                                    v1::PATH_STATUS_OUT_OF_BOUNDS));
  EXPECT_EQ(batch.version(), map.version());
}

TEST_F(ClientTest, ABatchMayBeLargerThanGrpcAllowsByDefault) {
  ASSERT_TRUE(client.CreateMap("road", {std::string(2000, '.')}).ok());
  v1::PathOptions options;
  options.set_detail(v1::DETAIL_CELLS);
  const std::vector<Query> queries(1000, {{0, 0}, {1999, 0}});
  EXPECT_GT(client.FindPaths("road", queries, options).value().ByteSizeLong(), 4 << 20);
}

TEST_F(ClientTest, AStreamAnswersInOrderOnTheLatestVersion) {
  CreateTown();
  PathStream stream = client.StreamPaths("town");
  for (const int x : {3, 8}) ASSERT_TRUE(stream.Send(x, {0, 2}, {x, 2}));
  for (const int x : {3, 8}) {
    const v1::StreamPathsResponse response = stream.Receive().value();
    EXPECT_EQ(response.id(), x);
    EXPECT_EQ(response.answer().path().cost(), x);
  }
  ASSERT_TRUE(client.EditMap("town", {Block({4, 2})}).ok());
  ASSERT_TRUE(stream.Send(9, {0, 2}, {8, 2}));
  EXPECT_EQ(stream.Receive().value().answer().path().status(), v1::PATH_STATUS_UNREACHABLE);
}

TEST_F(ClientTest, AStreamThatHasEndedKeepsSayingWhy) {
  PathStream stream = client.StreamPaths("atlantis");
  stream.Send(1, {0, 0}, {1, 1});
  EXPECT_THAT(stream.Receive(), Fails(Code::kNotFound, "atlantis"));
  EXPECT_FALSE(stream.Send(2, {0, 0}, {1, 1}));
  EXPECT_THAT(stream.Receive(), Fails(Code::kNotFound, "atlantis"));
}

TEST_F(ClientTest, AStreamEndsWithItsLifetime) {
  EXPECT_THAT(client.StreamPaths("town", absl::Milliseconds(20)).Receive(),
              Fails(Code::kDeadlineExceeded, server.address()));
}

TEST_F(ClientTest, RemovingAnObstacleUncoversWhatWasBeneath) {
  CreateTown();
  ASSERT_TRUE(client.EditMap("town", {PutObstacle("inn", {3, 1, 3, 2}), Block({4, 2})}).ok());
  EXPECT_EQ(client.ListObstacles("town").value().obstacles(0).id(), "inn");
  ASSERT_TRUE(client.EditMap("town", {RemoveObstacle("inn")}).ok());
  EXPECT_FALSE(GapIsOpen());
  ASSERT_TRUE(client.EditMap("town", {Open({4, 2})}).ok());
  EXPECT_TRUE(GapIsOpen());
}

TEST_F(ClientTest, AnEditThatFailsChangesNothing) {
  const uint64_t version = CreateTown().version();
  const auto edit = [&](const v1::Change& bad) {
    return client.EditMap("town", {Block({4, 2}), bad});
  };
  EXPECT_THAT(edit(Block({8, 0, 2, 1})), Fails(Code::kOutOfRange, ""));
  EXPECT_THAT(edit(Open({-1, 0})), Fails(Code::kOutOfRange, ""));
  EXPECT_THAT(edit(SetTerrain({0, 0}, '~')), Fails(Code::kInvalidArgument, "~"));
  EXPECT_THAT(edit(RemoveObstacle("inn")), Fails(Code::kNotFound, "inn"));
  EXPECT_THAT(edit(PutObstacle("", {0, 0})), Fails(Code::kInvalidArgument, "id"));
  EXPECT_THAT(edit(PutObstacle("\xff", {0, 0})), Fails(Code::kInvalidArgument, "UTF-8"));
  EXPECT_THAT(edit(v1::Change()), Fails(Code::kInvalidArgument, ""));
  EXPECT_THAT(client.EditMap("town", {}), Fails(Code::kInvalidArgument, ""));
  EXPECT_THAT(client.EditMap("town", {Block({4, 2})}, version - 1),
              Fails(Code::kAborted, "version"));
  EXPECT_TRUE(GapIsOpen());
  EXPECT_EQ(client.EditMap("town", {Block({4, 2})}, version).value().version(), version + 1);
}

TEST_F(ClientTest, OnlyReplaceDropsAMapsEdits) {
  CreateTown();
  const uint64_t edited = client.EditMap("town", {Block({4, 2})}).value().version();
  EXPECT_EQ(CreateTown().version(), edited);
  EXPECT_THAT(client.CreateMap("town", {"..", ".."}), Fails(Code::kAlreadyExists, "town"));
  EXPECT_FALSE(GapIsOpen());
  const v1::Map replaced = client.CreateMap("town", {"..", ".."}, {.replace = true}).value().map();
  EXPECT_EQ(replaced.width(), 2);
  EXPECT_GT(replaced.version(), edited);
}

TEST_F(ClientTest, ADeletedMapIsGoneAndItsVersionIsNotReused) {
  const uint64_t version = CreateTown().version();
  ASSERT_TRUE(client.DeleteMap("town").ok());
  const auto not_found = Fails(Code::kNotFound, "town");
  EXPECT_THAT(client.GetMap("town"), not_found);
  EXPECT_THAT(client.ReadCells("town"), not_found);
  EXPECT_THAT(client.ListObstacles("town"), not_found);
  EXPECT_THAT(client.EditMap("town", {Block({0, 0})}), not_found);
  EXPECT_THAT(client.DeleteMap("town"), not_found);
  EXPECT_THAT(client.WaitForIndexes("town"), not_found);
  EXPECT_THAT(client.FindPath("town", {}, {}), not_found);
  EXPECT_THAT(client.FindPaths("town", {Query{}}), not_found);
  EXPECT_GT(CreateTown().version(), version);
}

TEST_F(ClientTest, ABadMapIsNotCreated) {
  const absl::Status unknown = client.CreateMap("m", {"...", "..~"}).status();
  EXPECT_THAT(unknown, Fails(Code::kInvalidArgument, "~"));
  EXPECT_EQ(ErrorCell(unknown), (Cell{2, 1}));
  EXPECT_THAT(client.CreateMap("m", {"...", ".."}),
              Fails(Code::kInvalidArgument, "row 1 has 2 cells"));
  EXPECT_THAT(client.CreateMap("m", Terrain{2, 2, "..."}), Fails(Code::kInvalidArgument, ""));
  EXPECT_THAT(client.CreateMap("m", Terrain{}), Fails(Code::kInvalidArgument, ""));
  EXPECT_THAT(client.CreateMap("m", {std::string(65536, '.')}),
              Fails(Code::kInvalidArgument, "65535"));
  EXPECT_TRUE(client.ListMaps().value().empty());
}

TEST_F(ClientTest, ANameMayBeAnyShortLineOfUtf8) {
  EXPECT_EQ(client.CreateMap("城下町 1/é", {"."}).value().map().name(), "城下町 1/é");
  for (const std::string& name :
       std::vector<std::string>{"", "a\nb", "\xff", std::string(20000, 'a')}) {
    EXPECT_THAT(client.CreateMap(name, {"."}), Fails(Code::kInvalidArgument, "name"));
  }
  EXPECT_THAT(client.StreamPaths("\xff").Receive(), Fails(Code::kInvalidArgument, "UTF-8"));
}

TEST_F(ClientTest, ALargeMapTravelsInPagesAndReadsBackAtOneVersion) {
  Terrain terrain{2501, 2001, std::string(2501 * 2001, '.')};
  for (size_t i = 0; i < terrain.cells.size(); i += 9973) terrain.cells[i] = 'T';
  ASSERT_TRUE(client.CreateMap("wide", terrain).ok());
  ASSERT_TRUE(client.EditMap("wide", {Block({2500, 2000})}).ok());
  const uint64_t version = client.ListObstacles("wide").value().version();
  ASSERT_TRUE(client.EditMap("wide", {SetTerrain({0, 1990, 9, 9}, '#'), Block({1, 1})}).ok());

  const MapCells read = client.ReadCells("wide", version).value();
  EXPECT_EQ(read.map.version(), version);
  EXPECT_TRUE(read.cells == terrain.cells);
  EXPECT_EQ(std::count(read.covered.begin(), read.covered.end(), true), 1);
  EXPECT_TRUE(read.covered.back());
  EXPECT_THAT(client.ReadCells("wide", version + 2), Fails(Code::kAborted, "version"));
}

TEST_F(ClientTest, ListsEveryPageOfMapsAndObstacles) {
  std::vector<v1::Change> crates;
  crates.reserve(30000);
  for (int i = 0; i < 30000; ++i) crates.push_back(PutObstacle(std::to_string(i), {i % 9, 0}));
  CreateTown();
  ASSERT_TRUE(client.EditMap("town", crates).ok());
  EXPECT_EQ(client.ListObstacles("town").value().obstacles_size(), crates.size());

  for (int i = 0; i < 300; ++i) ASSERT_TRUE(client.CreateMap(std::to_string(i), {"."}).ok());
  const std::vector<v1::Map> maps = client.ListMaps().value();
  EXPECT_EQ(maps.size(), 301);
  EXPECT_TRUE(std::ranges::is_sorted(maps, {}, &v1::Map::name));
}

TEST_F(ClientTest, ThreadsShareAClientAndEachAnswerFitsItsVersion) {
  const uint64_t created = CreateTown().version();
  const std::future<void> editor = std::async(std::launch::async, [&] {
    for (int i = 0; i < 200; ++i) {
      EXPECT_TRUE(client.EditMap("town", {i % 2 == 0 ? Block({4, 2}) : Open({4, 2})}).ok());
    }
  });
  for (int i = 0; i < 200; ++i) {
    const v1::FindPathResponse answer = client.FindPath("town", {0, 0}, {8, 0}).value();
    EXPECT_EQ(answer.path().status() == v1::PATH_STATUS_FOUND,
              (answer.version() - created) % 2 == 0);
  }
}

TEST_F(ClientTest, NamesTheAddressThatDoesNotAnswer) {
  const std::string nobody = "unix:" + (scratch / "nobody.sock").string();
  EXPECT_THAT(Client(nobody).ListMaps(), Fails(Code::kUnavailable, nobody));
  EXPECT_THAT(Client(nobody).StreamPaths("town").Receive(), Fails(Code::kUnavailable, nobody));
  EXPECT_THAT(Client(server.address(), -absl::Seconds(1)).ListMaps(),
              Fails(Code::kDeadlineExceeded, server.address()));
}

}  // namespace
}  // namespace keiro::e2e
