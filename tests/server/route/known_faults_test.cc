// The shared cases of faults that pathfinders are known for. The drawn tests beside this one cover
// each kind of fault too.

#include <gtest/gtest.h>

#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "server/search/sight.h"
#include "tests/server/support/model.h"
#include "tests/server/support/scene.h"

namespace keiro::route {
namespace {

using nlohmann::json;

const std::map<std::string, grid::Corners> kCorners = {{"never", grid::Corners::kNever},
                                                       {"one", grid::Corners::kOne},
                                                       {"always", grid::Corners::kAlways}};

grid::Cell CellOf(const json& xy) { return {xy[0], xy[1]}; }
grid::Voxel VoxelOf(const json& xy) { return {xy[0], xy[1]}; }

// So that no part of a case is passed over.
void ExpectOnly(json object, const std::vector<std::string>& keys) {
  for (const std::string& key : keys) object.erase(key);
  EXPECT_TRUE(object.empty()) << "unknown: " << object;
}

grid::Map FirstMapOf(const json& fault) {
  ExpectOnly(fault, {"name", "fault", "rows", "legend", "links", "steps"});
  std::map<char, double> weights;
  const json legend = fault.value("legend", json::object());
  for (const auto& [terrain, weight] : legend.items()) weights[terrain[0]] = weight;
  test::Changes links;
  for (const json& link : fault.value("links", json::array())) {
    links.emplace_back(
        grid::PutLink{{std::to_string(links.size()), VoxelOf(link["from"]), VoxelOf(link["to"]),
                       grid::ToWeight(link["cost"]).value(), link["both_ways"]}});
  }
  return test::MapOf(fault["rows"], test::Weighing(weights)).Edit(links).value();
}

// Each weight that it sets gets a terrain that the map does not yet know.
grid::Map Edited(const grid::Map& map, const json& edit) {
  ExpectOnly(edit, {"block", "open", "weight"});
  test::Changes changes;
  for (const json& at : edit.value("block", json::array())) {
    changes.emplace_back(grid::Block{{CellOf(at)}});
  }
  for (const json& at : edit.value("open", json::array())) {
    changes.emplace_back(grid::Open{{CellOf(at)}});
  }
  grid::Terrain terrain = 0;
  for (const json& at : edit.value("weight", json::array())) {
    while (map.profile().Knows(++terrain)) {
    }
    grid::Overrides weight;
    weight.weights[terrain] = grid::ToWeight(at[2]).value();
    changes.push_back(test::Setting(weight));
    changes.emplace_back(grid::SetTerrain{{CellOf(at)}, terrain});
  }
  return map.Edit(changes).value();
}

// Asks with no indexes, with those of the first version if they apply, and with fresh ones.
void CheckQuery(const grid::Map& first, const grid::Map& map, const json& asked,
                const json& expect) {
  ExpectOnly(asked, {"from", "to", "moves", "corners", "size", "within", "partial"});
  ExpectOnly(expect, {"status", "cost", "end"});
  grid::Profile profile = map.profile();
  profile.moves = asked.value("moves", 8);
  profile.corners = kCorners.at(asked.value("corners", "never"));
  profile.size = asked.value("size", 1);
  test::Question question = {
      VoxelOf(asked["from"]), {}, {.partial = asked.value("partial", false)}};
  for (const json& goal : asked["to"]) question.goals.push_back({VoxelOf(goal)});
  if (asked.contains("within")) question.terms.within = asked["within"];

  std::vector<Indexes> ages = {{}, test::IndexesOf(map, profile)};
  if (grid::Rules::Of(first, profile) == grid::Rules::Of(map, profile)) {
    ages.push_back(test::IndexesOf(first, profile));
  }
  Searcher searcher;
  for (const Indexes& indexes : ages) {
    const View view(map, profile, indexes);
    for (const Algorithm algorithm : test::kEveryAlgorithm) {
      const Answer answer = searcher.FindPath(view, question.ToQuery(map.shape(), algorithm));
      const double cost = expect.value("cost", 0.0);
      ASSERT_EQ(NameOf(test::ToPlain(answer.status)), expect["status"].get<std::string>());
      EXPECT_NEAR(view.board().weights().ToUserCost(answer.cost), cost, 2e-6 * cost);
      EXPECT_TRUE(!expect.contains("end") || answer.waypoints.back() == CellOf(expect["end"]));
    }
  }
}

TEST(KnownFaults, AreAvoided) {
  std::ifstream file(KEIRO_SHARED_DIR "/cases/faults.json");
  if (!file) GTEST_SKIP() << "the shared cases are not beside this checkout";
  const json faults = json::parse(file);
  ASSERT_FALSE(faults.empty());
  for (const json& fault : faults) {
    const grid::Map first = FirstMapOf(fault);
    grid::Map map = first;
    for (const json& step : fault["steps"]) {
      SCOPED_TRACE(fault["name"].dump() + step.dump());
      if (step.contains("edit")) {
        map = Edited(map, step["edit"]);
      } else if (step.contains("query")) {
        CheckQuery(first, map, step["query"], step["expect"]);
      } else {
        const json& ends = step.at("sight");
        ExpectOnly(ends, {"from", "to"});
        const search::Sight sight(map, map.profile().Enterable(), false);
        EXPECT_EQ(sight.IsClear(VoxelOf(ends["from"]), VoxelOf(ends["to"])),
                  step["expect"]["clear"].get<bool>());
      }
    }
  }
}

}  // namespace
}  // namespace keiro::route
