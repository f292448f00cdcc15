// What can be asked of a map, through the library: goals and terms, and the surveys.
#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "tests/e2e/fixture/from_text.h"
#include "tests/e2e/fixture/test_server.h"

namespace keiro::e2e {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

using Code = absl::StatusCode;

// The map "hall", with 4 moves. Its cell 6,0 is sealed off.
class QuestionTest : public ServerTest {
 protected:
  uint64_t CreateHall() const {
    return client
        .CreateMap("hall",
                   {"..#..#.",  //
                    "..#...#",  //
                    "......."},
                   {.profile = FromText("moves: 4")})
        .value()
        .map()
        .version();
  }

  const uint64_t version = CreateHall();
};

// A trip from 0,0 unless it says otherwise, and its answer.
struct TermsCase {
  const char* terms;
  Goals goals;
  v1::PathStatus status;
  double cost = 0;
  std::optional<Cell> end = std::nullopt;
  Cell start = {};
};

TEST_F(QuestionTest, GoalsAndTermsHoldInQueriesBatchesStreamsAndSessions) {
  constexpr v1::PathStatus kFound = v1::PATH_STATUS_FOUND;
  const Goals beyond_wall{.cells = {{3, 0}}};
  const std::vector<TermsCase> cases = {
      {"", {.cells = {{3, 0}, {2, 0}, {4, 2}}}, kFound, 6, Cell{4, 2}},
      {"", {.areas = {{3, 0, 2, 2}}}, kFound, 6, Cell{3, 1}},
      {"", {.cells = {{2, 0}, {2, 1}}}, v1::PATH_STATUS_GOAL_BLOCKED},
      {"", {.cells = {{1, 0}, {7, 0}}}, v1::PATH_STATUS_OUT_OF_BOUNDS},
      {"within: 2", beyond_wall, kFound, 1, Cell{1, 0}},
      {"within: 2 sight: true", beyond_wall, kFound, 5, Cell{3, 2}},
      {"flee: 3", {.cells = {{0, 0}}}, kFound, 5, Cell{3, 2}},
      {"", {.cells = {{6, 0}}}, v1::PATH_STATUS_UNREACHABLE},
      {"partial: true", {.cells = {{6, 0}}}, v1::PATH_STATUS_PARTIAL, 8, Cell{5, 1}},
      {"snap_start: true", {.cells = {{0, 0}}}, kFound, 1, Cell{0, 0}, {2, 0}},
      {"avoid {origin {x: 2 y: 2}}", beyond_wall, v1::PATH_STATUS_UNREACHABLE},
      {"avoid {origin {x: 3 y: 1}} avoid {origin {}}", beyond_wall, kFound, 9, Cell{3, 0}},
      {"max_cost: 7 repeatable: true", beyond_wall, kFound, 7, Cell{3, 0}},
      {"max_cost: 6.9", beyond_wall, v1::PATH_STATUS_LIMIT_REACHED},
  };
  SessionGroup group = client.OpenGroup("hall").value();
  PathStream stream = client.StreamPaths("hall");
  for (const auto& [text, goals, status, cost, end, start] : cases) {
    SCOPED_TRACE(text);
    const v1::Terms terms = FromText(text);
    v1::PathOptions options;
    *options.mutable_terms() = terms;
    ASSERT_TRUE(stream.SendToAny(1, start, goals, options));
    group.Tick(TickBuilder().OpenToAny(1, start, goals, terms)).value();
    for (const v1::Path& path :
         {client.FindPathToAny("hall", start, goals, options).value().path(),
          client.FindPathsInFull("hall", {FullQuery(start, goals)}, options).value().paths(0),
          client
              .FindPathsInFull("hall", {FullQuery(start, goals, terms)},
                               FromText("terms {max_cost: 0}"))
              .value()
              .paths(0),
          stream.Receive().value().answer().path(), group.Read(1).value().session().path()}) {
      EXPECT_EQ(path.status(), status);
      EXPECT_EQ(path.cost(), cost);
      const std::vector<Cell> waypoints = Waypoints(path);
      EXPECT_EQ(waypoints.empty() ? std::nullopt : std::optional(waypoints.back()), end);
    }
  }
}

TEST_F(QuestionTest, AFollowerKeepsItsTermsAsItsTargetMoves) {
  SessionGroup group = client.OpenGroup("hall").value();
  group.Tick(TickBuilder().PlaceTarget(9, {3, 2}).Follow(1, {0, 2}, 9, FromText("within: 2")))
      .value();
  EXPECT_EQ(group.Tick(TickBuilder().PlaceTarget(9, {6, 2})).value().sessions(0).path().cost(), 4);
}

TEST_F(QuestionTest, RefusesBadGoalsAndTerms) {
  for (const std::string terms : {"within: -1", "within: 100001", "within: nan", "flee: -1",
                                  "within: 1 flee: 2", "max_cost: -1", "avoid {width: 1}"}) {
    EXPECT_THAT(client.FindPath("hall", {0, 0}, {1, 0}, FromText("terms {" + terms + "}")),
                Fails(Code::kInvalidArgument, ""))
        << terms;
  }
  EXPECT_THAT(client.FindPath("hall", {0, 0}, {1, 0},
                              FromText("terms {within: 1 sight: true sight_profile: 'eagle'}")),
              Fails(Code::kNotFound, "eagle"));
  EXPECT_THAT(client.FindPathToAny("hall", {0, 0}, {}), Fails(Code::kInvalidArgument, "goal"));
  EXPECT_TRUE(client.FindPathToAny("hall", {0, 0}, {.cells = std::vector<Cell>(65536)}).ok());
  EXPECT_THAT(client.FindPathToAny("hall", {0, 0}, {.cells = std::vector<Cell>(65537)}),
              Fails(Code::kInvalidArgument, "65536"));
}

TEST_F(QuestionTest, AnEffortLimitEndsALongSearch) {
  std::vector<std::string> comb(199, std::string(200, '.'));
  for (size_t y = 1; y < comb.size(); y += 2) comb[y].replace(y % 4 == 1 ? 0 : 1, 199, 199, '#');
  client.CreateMap("comb", comb).value();
  const auto answer = client.FindPath("comb", {0, 0}, {0, 198},
                                      FromText("terms {max_effort: 10 repeatable: true}"));
  EXPECT_EQ(answer.value().path().status(), v1::PATH_STATUS_LIMIT_REACHED);
}

TEST_F(QuestionTest, ASessionNoticesAWallOnItsSmoothedPath) {
  client.CreateMap("field", std::vector<std::string>(5, std::string(13, '.'))).value();
  SessionGroup group = client.OpenGroup("field").value();
  const auto path = [&](const TickBuilder& tick) {
    return group.Tick(tick).value().sessions(0).path();
  };
  const v1::Path straight = path(TickBuilder().Open(1, {0, 0}, {12, 4}, FromText("smooth: true")));
  EXPECT_THAT(Waypoints(straight), ElementsAre(Cell{0, 0}, Cell{12, 4}));
  EXPECT_NEAR(straight.smooth_cost(), std::hypot(12, 4), 1e-4);
  const v1::Path bent = path(TickBuilder().Edit(Block({6, 2})));
  EXPECT_GT(Waypoints(bent).size(), 2);
  EXPECT_LE(bent.smooth_cost(), bent.cost());
}

TEST_F(QuestionTest, AnswersOnARecentVersion) {
  client.EditMap("hall", {Block({2, 2})}).value();
  v1::PathOptions then;
  then.set_version(version);
  EXPECT_EQ(client.FindPath("hall", {0, 0}, {3, 0}, then).value().path().cost(), 7);
  EXPECT_THAT(client.FindCosts("hall", {{0, 0}}, {{3, 0}}, {.version = version}).value().costs(),
              ElementsAre(7));
  EXPECT_EQ(
      client.FindFlowField("hall", {.cells = {{3, 0}}}, {.version = version}).value().version(),
      version);
  then.set_version(version + 2);
  EXPECT_THAT(client.FindPath("hall", {0, 0}, {3, 0}, then), Fails(Code::kAborted, "version"));
}

TEST_F(QuestionTest, SendsEachStartToItsOwnCheapestGoal) {
  const auto batch =
      client.FindPathsToAny("hall", {{0, 0}, {4, 0}}, {{0, 2}, {3, 0}, {6, 0}}).value();
  ASSERT_EQ(batch.paths_size(), 2);
  EXPECT_EQ(Waypoints(batch.paths(0)).back(), (Cell{0, 2}));
  EXPECT_EQ(Waypoints(batch.paths(1)).back(), (Cell{3, 0}));
}

TEST_F(QuestionTest, AListOverTheServersLimitIsAnsweredWholeAndInOrder) {
  constexpr int kLast = 65536;
  std::vector<Query> pairs(kLast);
  pairs.push_back({{0, 0}, {2, 0}});
  EXPECT_EQ(client.FindPaths("hall", pairs).value().paths(kLast).status(),
            v1::PATH_STATUS_GOAL_BLOCKED);
  EXPECT_EQ(client.CheckReachable("hall", pairs).value().statuses(kLast),
            v1::PATH_STATUS_GOAL_BLOCKED);
  EXPECT_FALSE(client.CheckSight("hall", pairs).value().clear(kLast));

  std::vector<Cell> cells(kLast);
  cells.push_back({1, 0});
  EXPECT_EQ(client.FindPathsToAny("hall", cells, {{0, 0}}).value().paths(kLast).cost(), 1);
  EXPECT_EQ(FromProto(client.FindNearest("hall", cells).value().nearest()), cells);
  cells.erase(cells.begin(), cells.end() - 513);
  const v1::FindCostsResponse matrix = client.FindCosts("hall", cells, cells).value();
  ASSERT_EQ(matrix.costs_size(), 513 * 513);
  EXPECT_EQ(matrix.costs(512 * 513), 1);

  // Few queries, but more bytes than one request holds.
  const std::vector<v1::Query> heavy(40,
                                     FullQuery({0, 0}, {.cells = std::vector(20000, Cell{1, 1})}));
  EXPECT_EQ(client.FindPathsInFull("hall", heavy).value().paths_size(), 40);
}

TEST_F(QuestionTest, SaysWhatIsReachableAndWhyNot) {
  EXPECT_THAT(
      client
          .CheckReachable("hall",
                          {{{0, 0}, {3, 0}}, {{0, 0}, {6, 0}}, {{2, 0}, {0, 0}}, {{0, 0}, {0, 3}}})
          .value()
          .statuses(),
      ElementsAre(v1::PATH_STATUS_FOUND, v1::PATH_STATUS_UNREACHABLE, v1::PATH_STATUS_START_BLOCKED,
                  v1::PATH_STATUS_OUT_OF_BOUNDS));
  EXPECT_THAT(client.CheckReachable("hall", {{{0, 0}, {3, 0}}}, {.profile = FromText("size: 2")})
                  .value()
                  .statuses(),
              ElementsAre(v1::PATH_STATUS_UNREACHABLE));
  EXPECT_THAT(client.CheckReachable("atlantis", {Query{}}), Fails(Code::kNotFound, "atlantis"));
}

TEST_F(QuestionTest, SightTouchesNoCornerAndTakesAProfile) {
  const std::vector<Query> pairs = {{{0, 2}, {6, 2}}, {{0, 0}, {3, 0}}, {{1, 1}, {2, 2}}};
  EXPECT_THAT(client.CheckSight("hall", pairs).value().clear(), ElementsAre(true, false, false));
  EXPECT_THAT(
      client.CheckSight("hall", pairs, {.profile = FromText("terrains {terrain: 35 weight: 1}")})
          .value()
          .clear(),
      ElementsAre(true, true, true));
  EXPECT_THAT(client.CheckSight("hall", {{{0, 0}, {7, 0}}}), Fails(Code::kOutOfRange, ""));
}

TEST_F(QuestionTest, FindsTheNearestPlaceToStand) {
  const auto nearest = [&](Cell cell, const SurveyOptions& options,
                           absl::Span<const Rectangle> avoid = {}) {
    return FromProto(client.FindNearest("hall", {cell}, options, avoid).value().nearest());
  };
  EXPECT_THAT(nearest({2, 0}, {}), ElementsAre(Cell{1, 0}));
  EXPECT_THAT(nearest({2, 0}, {}, {{1, 0}}), ElementsAre(Cell{3, 0}));
  EXPECT_THAT(nearest({2, 0}, {.profile = FromText("size: 3")}), IsEmpty());
  EXPECT_THAT(client.FindNearest("hall", {{-1, 0}}), Fails(Code::kOutOfRange, ""));
}

TEST_F(QuestionTest, AMatrixGoesStartAfterStart) {
  const std::vector<Cell> starts = {{0, 0}, {4, 0}};
  const std::vector<Cell> goals = {{1, 0}, {3, 0}, {6, 0}};
  EXPECT_THAT(client.FindCosts("hall", starts, goals).value().costs(),
              ElementsAre(1, 7, -1, 7, 1, -1));
  EXPECT_THAT(client.FindCosts("hall", starts, goals, {}, {{2, 2}}).value().costs(),
              ElementsAre(1, -1, -1, -1, 1, -1));
  EXPECT_THAT(client.FindCosts("hall", starts, std::vector<Cell>(262145)),
              Fails(Code::kInvalidArgument, "262144"));
}

TEST_F(QuestionTest, FindsEveryCellWithinACost) {
  const v1::FindRangeResponse range = client.FindRange("hall", {0, 0}, 2, {}, {{0, 1}}).value();
  EXPECT_THAT(FromProto(range.cells()), ElementsAre(Cell{0, 0}, Cell{1, 0}, Cell{1, 1}));
  EXPECT_THAT(range.costs(), ElementsAre(0, 1, 2));
  EXPECT_EQ(client.FindRange("hall", {2, 0}, 2).value().status(), v1::PATH_STATUS_START_BLOCKED);
  for (const double cost : {-1.0, std::numeric_limits<double>::quiet_NaN()}) {
    EXPECT_THAT(client.FindRange("hall", {0, 0}, cost), Fails(Code::kInvalidArgument, "cost"));
  }
  client.CreateMap("plain", std::vector(500, std::string(500, '.'))).value();
  EXPECT_THAT(client.FindRange("plain", {0, 0}, 1000), Fails(Code::kResourceExhausted, "200000"));
}

TEST_F(QuestionTest, AFlowFieldLeadsEveryCellToAGoalAtTheLeastCost) {
  client.EditMap("hall", {PutLink("hatch", {6, 0}, {0, 0}, 1)}).value();
  const Cell goal{3, 0};
  const FlowField field = client.FindFlowField("hall", {.cells = {goal}}, {.costs = true}).value();
  EXPECT_EQ(field.Cells().size(), 17);
  for (const Cell cell : field.Cells()) {
    int moves = 0;
    for (Cell at = cell; at != goal; at = field.Next(at).value()) ASSERT_LT(++moves, 17);
    EXPECT_EQ(moves, client.FindPath("hall", cell, goal).value().path().cost());
    EXPECT_EQ(field.Cost(cell), moves);
  }
  EXPECT_EQ(field.Link({6, 0}), "hatch");
}

TEST_F(QuestionTest, AFlowFieldTakesSomeTerms) {
  const auto find = [&](Cell goal, const char* terms) {
    return client.FindFlowField("hall", {.cells = {goal}}, {.terms = FromText(terms)});
  };
  EXPECT_THAT(find({0, 0}, "max_cost: 1").value().Cells(),
              ElementsAre(Cell{0, 0}, Cell{1, 0}, Cell{0, 1}));
  EXPECT_EQ(find({0, 0}, "within: 1").value().Next({1, 0}), (Cell{1, 0}));
  EXPECT_THAT(find({2, 0}, "").value().Cells(), IsEmpty());
  EXPECT_THAT(find({0, 0}, "partial: true"), Fails(Code::kInvalidArgument, ""));
  EXPECT_THAT(find({7, 0}, ""), Fails(Code::kOutOfRange, ""));
}

TEST_F(QuestionTest, ALargeFlowFieldIsJoinedFromItsPages) {
  client
      .CreateMap("plain", std::vector(1100, std::string(1000, '.')),
                 {.profile = FromText("moves: 4")})
      .value();
  client.EditMap("plain", {PutLink("gate", {999, 1099}, {0, 0}, 1)}).value();
  const FlowField field =
      client.FindFlowField("plain", {.cells = {{0, 0}}}, {.costs = true}).value();
  EXPECT_EQ(field.Cells().size(), 1100 * 1000);
  EXPECT_EQ(field.Next({0, 500}), (Cell{0, 499}));
  EXPECT_EQ(field.Cost({990, 1099}), 10);
  EXPECT_EQ(field.Next({999, 1099}), (Cell{0, 0}));
}

}  // namespace
}  // namespace keiro::e2e
