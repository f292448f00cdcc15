// InspectService, checked against plain floods of the same cells.
#include <algorithm>
#include <cstring>
#include <deque>
#include <map>
#include <memory>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/str_format.h"
#include "keiro/v1/inspect_service.grpc.pb.h"
#include "tests/e2e/fixture/from_text.h"
#include "tests/e2e/fixture/test_server.h"
#include "tests/e2e/wire/raw_call.h"

namespace keiro::e2e {
namespace {

class InspectTest : public ServerTest {
 protected:
  using Stub = v1::InspectService::Stub;
  using Why = absl::StatusCode;

  static constexpr int kWidth = 150;  // Wider than two words of a bitboard.
  static constexpr int kHeight = 41;
  static constexpr int kCells = kWidth * kHeight;

  template <typename Request, typename Response>
  absl::StatusOr<Response> Ask(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                            Response*),
                               const std::string& text) const {
    grpc::ClientContext context;
    Response response;
    const grpc::Status status = (*stub.*method)(&context, FromText(text), &response);
    if (!status.ok()) return FromGrpc(status);
    return response;
  }

  // Creates "noise", with 4 moves and this share of walls. Its corners are open.
  void CreateNoise(double walls) {
    cells.assign(kCells, '.');
    for (int cell = 1; cell < kCells - 1; ++cell) {
      if (std::bernoulli_distribution(walls)(dice)) cells[cell] = cell % 2 == 0 ? '#' : 'T';
    }
    client
        .CreateMap("noise", Terrain{kWidth, kHeight, cells},
                   {.profile = FromText("moves: 4"), .replace = true})
        .value();
  }

  // Blocks a cell of it, and marks that with an `X` if it was open.
  void BlockNoise(int cell) {
    if (cells[cell] != '.') return;
    client.EditMap("noise", {Block({cell % kWidth, cell / kWidth})}).value();
    cells[cell] = 'X';
  }

  // The steps from `source` to each cell, or -1.
  std::vector<int> Flood(int source) const {
    std::vector<int> steps(kCells, -1);
    steps[source] = 0;
    for (std::deque<int> queue = {source}; !queue.empty(); queue.pop_front()) {
      const int from = queue.front();
      for (const int to : {from - 1, from + 1, from - kWidth, from + kWidth}) {
        const bool beside = to % kWidth == from % kWidth || to / kWidth == from / kWidth;
        if (to < 0 || to >= kCells || !beside || cells[to] != '.' || steps[to] >= 0) continue;
        steps[to] = steps[from] + 1;
        queue.push_back(to);
      }
    }
    return steps;
  }

  int Below(int count) { return std::uniform_int_distribution(0, count - 1)(dice); }

  struct Watch {
    Watch(Stub& of, const std::string& request)
        : stream(of.WatchMap(&context, FromText(request))) {}
    ~Watch() { context.TryCancel(); }

    // The first message that has this version.
    v1::WatchMapResponse Until(uint64_t version) const {
      v1::WatchMapResponse news;
      while (news.version() != version) {
        if (!stream->Read(&news)) throw std::runtime_error("the watch has ended");
      }
      return news;
    }

    absl::Status End() const {
      for (v1::WatchMapResponse news; stream->Read(&news);) news.Clear();
      return FromGrpc(stream->Finish());
    }

    grpc::ClientContext context;
    std::unique_ptr<grpc::ClientReader<v1::WatchMapResponse>> stream;
  };

  // Each of its rectangles, as "X,Y,Z WxHxD;".
  static std::string Changed(const v1::WatchMapResponse& news) {
    std::string text;
    for (const v1::Rectangle& area : news.changed()) {
      absl::StrAppendFormat(&text, "%d,%d,%d %dx%dx%d;", area.origin().x(), area.origin().y(),
                            area.origin().z(), area.width(), area.height(),
                            area.has_depth() ? area.depth() : 1);
    }
    return text;
  }

  std::unique_ptr<Stub> stub = v1::InspectService::NewStub(PlainChannel(server.address()));
  std::mt19937 dice{7};
  std::string cells;
};

TEST_F(InspectTest, AnyWindowOfTheGroundMatchesItsCells) {
  CreateNoise(0.4);
  for (int i = 0; i < 40; ++i) BlockNoise(Below(kCells));
  for (const int stride : {1, 1, 2, 3, 8, 63, 64, 65, 130, 999}) {
    const int left = Below(12);
    const int top = Below(12);
    const int right = kWidth - Below(12);
    const int bottom = kHeight - Below(12);
    const auto picture =
        Ask(&Stub::DrawGround, absl::StrFormat("subject {map: 'noise'} window {area {origin {x: %d "
                                               "y: %d} width: %d height: %d} stride: %d}",
                                               left, top, right - left, bottom - top, stride))
            .value();
    std::string terrain;
    std::string open;
    for (int y = top; y < bottom; y += stride) {
      for (int x = left; x < right; x += stride) {
        const int columns = std::min(stride, right - x);
        const int count = columns * std::min(stride, bottom - y);
        int free = 0;
        for (int i = 0; i < count; ++i)
          free += static_cast<int>(cells[(y + i / columns) * kWidth + x + i % columns] == '.');
        const char first = cells[y * kWidth + x];
        ASSERT_EQ(picture.covered().at(open.size() / 8) >> open.size() % 8 & 1, first == 'X');
        terrain += first == 'X' ? '.' : first;
        open += static_cast<char>((255 * free + count - 1) / count);
      }
    }
    EXPECT_EQ(picture.terrain(), terrain) << stride;
    EXPECT_EQ(picture.open(), open) << stride;
  }
}

TEST_F(InspectTest, TheGroundIsOfOneUnitOneFloorAndOneVersion) {
  const uint64_t first = client
                             .CreateMap("house", Terrain{3, 2,
                                                         "......"
                                                         ".....#",
                                                         2})
                             ->map()
                             .version();
  client.EditMap("house", {Block({.z = 1})}).value();
  const auto open = [&](const std::string& subject) {
    return Ask(&Stub::DrawGround, "subject {map: 'house' " + subject +
                                      "} window {area {origin {z: 1} width: 3 height: 2}}")
        ->open();
  };
  EXPECT_EQ(open(""), std::string("\0\xFF\xFF\xFF\xFF\0", 6));
  EXPECT_EQ(open(absl::StrFormat("version: %d profile {size: 2}", first)),
            std::string("\xFF\0\0\0\0\0", 6));
}

TEST_F(InspectTest, AWindowThatCannotBePicturedIsRefused) {
  client.CreateMap("plain", Terrain{1024, 513, std::string(1024 * 513, '.')}).value();
  const auto draw = [&](const std::string& window) {
    return Ask(&Stub::DrawGround, "subject {map: 'plain'} window {" + window + "}");
  };
  EXPECT_THAT(draw(""), Fails(Why::kInvalidArgument, "525312 samples, and the limit is 524288"));
  EXPECT_EQ(draw("area {origin {} width: 1024 height: 512}")->open().size(), 524'288);
  EXPECT_THAT(draw("stride: 65536"), Fails(Why::kInvalidArgument, "stride"));
  EXPECT_THAT(draw("area {origin {} width: 0}"), Fails(Why::kInvalidArgument, ""));
  EXPECT_THAT(draw("area {origin {} depth: 2}"), Fails(Why::kInvalidArgument, "one floor"));
  EXPECT_THAT(draw("area {origin {x: 1000} width: 25}"), Fails(Why::kOutOfRange, "1024,0"));
  EXPECT_THAT(draw("area {origin {y: -1}}"), Fails(Why::kOutOfRange, "0,-1"));
  EXPECT_THAT(Ask(&Stub::DrawRegions, "subject {map: 'other'}"), Fails(Why::kNotFound, "other"));
}

TEST_F(InspectTest, RegionsAreRankedBySizeAndSplitAtOnce) {
  CreateNoise(0.5);
  client.WaitForIndexes("noise").value();
  for (int round = 0; round < 2; ++round) {
    std::multimap<int, std::vector<int>, std::greater<>> regions;  // Equals keep their order.
    std::vector<bool> seen(kCells);
    for (int first = 0; first < kCells; ++first) {
      if (seen[first] || cells[first] != '.') continue;
      const std::vector<int> steps = Flood(first);
      std::vector<int> own;
      for (int cell = first; cell < kCells; ++cell) {
        if (steps[cell] >= 0) own.push_back(cell);
      }
      for (const int cell : own) seen[cell] = true;
      regions.emplace(own.size(), own);
    }
    ASSERT_GT(regions.size(), 254);
    std::string ranks(kCells, 0);
    std::vector<uint32_t> sizes;
    for (const auto& [size, own] : regions) {
      for (const int cell : own) ranks[cell] = static_cast<char>(sizes.size() + 1);
      if (sizes.size() < 254) sizes.push_back(size);
    }

    const auto picture = Ask(&Stub::DrawRegions, "subject {map: 'noise'}").value();
    EXPECT_EQ(picture.count(), regions.size());
    EXPECT_THAT(picture.sizes(), testing::ElementsAreArray(sizes));
    EXPECT_EQ(picture.ranks(), ranks);
    for (int i = 0; i < 60; ++i) BlockNoise(Below(kCells));
  }
}

TEST_F(InspectTest, ALinkJoinsTheRegionsOfTheUnitsThatMayTakeIt) {
  client.CreateMap("isles", {"..#...#."}).value();
  client
      .EditMap("isles", {SetProfile(FromText("name: 'mage'")),
                         PutLink("gate", {0, 0}, {7, 0}, 1, {.profiles = {"mage"}}),
                         PutLink("ferry", {1, 0}, {2, 0}, 1)})
      .value();
  EXPECT_EQ(Ask(&Stub::DrawRegions, "subject {map: 'isles'}")->ranks(),
            std::string("\2\2\0\1\1\1\0\3", 8));
  EXPECT_EQ(
      Ask(&Stub::DrawRegions, "subject {map: 'isles' profile {name: 'mage'}} window {stride: 2}")
          ->ranks(),
      "\1\2\2\1");
}

TEST_F(InspectTest, ACostMapHoldsTheCostsFromEachRegionsSource) {
  CreateNoise(0.3);
  client.WaitForIndexes("noise").value();
  for (const int index : {0, 5, 15}) {
    const auto picture =
        Ask(&Stub::DrawCostMap, absl::StrFormat("subject {map: 'noise'} index: %d", index)).value();
    EXPECT_EQ(picture.count(), 16);
    EXPECT_TRUE(picture.in_use());
    std::vector<float> costs(kCells);
    ASSERT_EQ(picture.costs().size(), kCells * sizeof(float));
    std::memcpy(costs.data(), picture.costs().data(), picture.costs().size());
    std::vector<float> expected(kCells, -1);
    for (int source = 0; source < kCells; ++source) {
      if (costs[source] != 0) continue;
      const std::vector<int> steps = Flood(source);
      for (int cell = 0; cell < kCells; ++cell)
        expected[cell] = std::max(expected[cell], static_cast<float>(steps[cell]));
    }
    EXPECT_EQ(costs, expected);
    EXPECT_EQ(std::ranges::count(costs, -1), kCells - std::ranges::count(cells, '.'));
  }
  EXPECT_THAT(Ask(&Stub::DrawCostMap, "subject {map: 'noise'} index: 16"),
              Fails(Why::kOutOfRange, "0 to 15"));
  EXPECT_THAT(Ask(&Stub::DrawCostMap, "subject {map: 'noise' profile {moves: 6}}"),
              Fails(Why::kFailedPrecondition, "no cost maps"));
}

TEST_F(InspectTest, AStarExpandsWhatItsBoundCannotRuleOutAndNothingThatItCan) {
  CreateNoise(0.25);
  client.WaitForIndexes("noise").value();
  for (int trip = 0; trip < 12; ++trip) {
    const int start = static_cast<int>(cells.find('.', Below(kCells)));
    const int goal = static_cast<int>(cells.find('.', Below(kCells)));
    const std::vector<int> steps = Flood(start);
    if (steps[goal] <= 0) continue;
    const auto explain = [&](const char* algorithm) {
      return Ask(&Stub::ExplainPath,
                 absl::StrFormat("subject {map: 'noise'} algorithm: ALGORITHM_%s window {} query "
                                 "{start {x: %d y: %d} goals {cells {x: %d y: %d}}}",
                                 algorithm, start % kWidth, start / kWidth, goal % kWidth,
                                 goal / kWidth))
          .value();
    };
    for (const char* algorithm : {"ASTAR", "PRESEARCH", "JPS", "LANDMARKS"}) {
      SCOPED_TRACE(algorithm);
      const v1::ExplainPathResponse search = explain(algorithm);
      const bool jumps =
          search.path().layer() == v1::LAYER_JUMP || search.path().layer() == v1::LAYER_LANDMARKS;
      EXPECT_EQ(search.path().cost(), steps[goal]);
      EXPECT_GT(search.search_seconds(), 0);
      EXPECT_EQ(search.expanded(), kCells - std::ranges::count(search.order(), 0));
      EXPECT_EQ(search.order().at(start), 1);
      for (int cell = 0; cell < kCells; ++cell) {
        const int total = steps[cell] + std::abs(cell % kWidth - goal % kWidth) +
                          std::abs(cell / kWidth - goal / kWidth);
        const bool ruled_out = steps[cell] < 0 || total > steps[goal];
        const bool needed = !ruled_out && !jumps && total < steps[goal];
        ASSERT_FALSE(search.order().at(cell) != 0 ? ruled_out : needed) << cell;
      }
    }
  }
}

TEST_F(InspectTest, EachQueryIsExplainedByItsOwnSearchAlone) {
  client
      .CreateMap("cave",
                 Terrain{5, 1,
                         "..#.."
                         ".....",
                         2},
                 {.profile = FromText("moves: 6")})
      .value();
  const auto explain = [&](const std::string& unit, const std::string& goal,
                           const std::string& rest = "") {
    return Ask(&Stub::ExplainPath,
               absl::StrFormat(
                   "subject {map: 'cave' profile {%s}} query {start {} goals {cells {%s}} %s}",
                   unit, goal, rest))
        .value();
  };
  const v1::ExplainPathResponse flight = explain("", "x: 4");
  EXPECT_EQ(flight.path().cost(), 6);
  EXPECT_GT(flight.expanded(), 0);
  EXPECT_EQ(flight.order(), "");
  EXPECT_EQ(explain("moves: 4", "x: 1").expanded(), 0);
  EXPECT_EQ(explain("moves: 4", "x: 4").path().layer(), v1::LAYER_REGIONS);
  EXPECT_EQ(explain("moves: 4", "x: 4", "terms {partial: true}").path().status(),
            v1::PATH_STATUS_PARTIAL);
  EXPECT_EQ(explain("", "x: 5").path().status(), v1::PATH_STATUS_OUT_OF_BOUNDS);
  EXPECT_THAT(Ask(&Stub::ExplainPath, "subject {map: 'cave'}"),
              Fails(Why::kInvalidArgument, "no start"));
  EXPECT_EQ(server.Metric(R"(keiro_queries_total{layer="regions"})"), 0);
}

TEST_F(InspectTest, TileSearchCountsEachCellOnceThoughItsSquaresOverlap) {
  client
      .CreateMap("bog", {".........S.........#."},
                 {.profile = FromText("terrains {terrain: 83 weight: 3}")})
      .value();
  const auto search = Ask(&Stub::ExplainPath,
                          "subject {map: 'bog'} algorithm: ALGORITHM_JPS window {stride: 7} query "
                          "{start {} goals {cells {x: 18}}}")
                          .value();
  EXPECT_EQ(search.path().layer(), v1::LAYER_TILES);
  EXPECT_EQ(search.expanded(), 19);
  EXPECT_EQ(search.order(),
            std::string({1, 1 + 255 * 7 / 19, static_cast<char>(1 + 255 * 14 / 19)}));
}

TEST_F(InspectTest, AWatchTellsWhereAMapChangedUntilItIsGone) {
  const auto edit = [&](const std::vector<v1::Change>& changes) {
    return client.EditMap("field", changes)->version();
  };
  const Terrain field = {300, 100, std::string(60'000, '.'), 2};
  const uint64_t first = client.CreateMap("field", field)->map().version();
  Watch watch(*stub, "map: 'field' heartbeat_millis: 10");
  EXPECT_EQ(Changed(watch.Until(first)), "0,0,0 300x100x2;");
  EXPECT_EQ(Changed(watch.Until(first)), "");
  EXPECT_EQ(Changed(watch.Until(edit({Block({9, 1}), Block({.x = 299, .y = 99, .z = 1})}))),
            "8,0,0 8x8x1;296,96,1 4x4x1;");
  EXPECT_EQ(Changed(watch.Until(edit({SetWeight('.', 2)}))), "0,0,0 300x100x2;");

  const v1::WatchMapResponse many = watch.Until(edit({Block({0, 0, 300, 100})}));
  EXPECT_EQ(many.changed_size(), 256);
  EXPECT_THAT(Changed(many), testing::EndsWith(";0,48,0 300x52x1;"));

  const uint64_t replaced = client.CreateMap("field", {"..."}, {.replace = true})->map().version();
  EXPECT_EQ(Changed(watch.Until(replaced)), "0,0,0 3x1x1;");
  while (!watch.Until(replaced).indexes_ready()) std::this_thread::yield();
  ASSERT_TRUE(client.DeleteMap("field").ok());
  EXPECT_THAT(watch.End(), Fails(Why::kNotFound, "field"));
  EXPECT_THAT(Watch(*stub, "map: 'field' heartbeat_millis: 9").End(),
              Fails(Why::kInvalidArgument, "heartbeat_millis"));
}

TEST_F(InspectTest, SessionsAreListedUpToDateAndWithoutTheirGroupsIds) {
  CreateTown();
  client.ForkMap("town", "other").value();
  SessionGroup walkers = client.OpenGroup("town", {.profile = FromText("moves: 4")}).value();
  SessionGroup elsewhere = client.OpenGroup("other").value();
  const SessionGroup empty = client.OpenGroup("town").value();
  walkers.Tick(TickBuilder().Open(1, {0, 2}, {8, 2}).Open(2, {0, 0}, {1, 1})).value();
  elsewhere.Tick(TickBuilder().Open(3, {0, 0}, {1, 1})).value();
  const uint64_t version = client.EditMap("town", {Block({4, 2})})->version();

  const auto listing = Ask(&Stub::ListSessions, "map: 'town' max_sessions: 1").value();
  EXPECT_EQ(listing.count(), 2);
  ASSERT_EQ(listing.groups_size(), 1);
  const v1::ListedGroup& group = listing.groups(0);
  EXPECT_EQ(group.version(), version);
  EXPECT_EQ(group.profile().moves(), 4);
  ASSERT_EQ(group.sessions_size(), 1);
  EXPECT_EQ(group.sessions(0).id(), 1);
  EXPECT_EQ(group.sessions(0).path().status(), v1::PATH_STATUS_UNREACHABLE);
  EXPECT_THAT(listing.SerializeAsString(), testing::Not(testing::HasSubstr(walkers.id())));
  EXPECT_EQ(walkers.Tick({})->sessions_size(), 1);  // Its owner still hears of the change.
  EXPECT_THAT(Ask(&Stub::ListSessions, "map: 'town' max_sessions: 10001"),
              Fails(Why::kInvalidArgument, "max_sessions"));
}

TEST_F(InspectTest, ListingKeepsNoGroupFromExpiring) {
  CreateTown();
  SessionGroup group = client.OpenGroup("town", {.idle_seconds = 1}).value();
  group.Tick(TickBuilder().Open(1, {0, 0}, {1, 1})).value();
  ASSERT_TRUE(Eventually([&] { return Ask(&Stub::ListSessions, "map: 'town'")->count() == 0; }));
  EXPECT_EQ(server.Metric("keiro_sessions"), 0);
}

}  // namespace
}  // namespace keiro::e2e
