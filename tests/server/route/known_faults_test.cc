// The shared cases of faults that pathfinders are known for, as far as they ask for one cell-sized
// unit going to one goal without links.

#include <gtest/gtest.h>

#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "tests/server/support/model.h"
#include "tests/server/support/scene.h"

namespace keiro::route {
namespace {

using nlohmann::json;

const std::map<std::string, PathStatus> kStatuses = {{"FOUND", PathStatus::kFound},
                                                     {"UNREACHABLE", PathStatus::kUnreachable},
                                                     {"START_BLOCKED", PathStatus::kStartBlocked},
                                                     {"GOAL_BLOCKED", PathStatus::kGoalBlocked},
                                                     {"OUT_OF_BOUNDS", PathStatus::kOutOfBounds}};
const std::map<std::string, grid::Corners> kCorners = {{"never", grid::Corners::kNever},
                                                       {"one", grid::Corners::kOne},
                                                       {"always", grid::Corners::kAlways}};

grid::Cell CellOf(const json& xy) { return {xy[0], xy[1]}; }

bool IsPlain(json query) {
  for (const char* key : {"from", "moves", "corners"}) query.erase(key);
  return query.size() == 1 && query["to"].size() == 1;
}

// The case's legend, and a terrain of its own for each weight that an edit sets.
grid::Profile ProfileOf(const json& fault, std::map<double, grid::Terrain>& terrain_of_weight) {
  grid::Profile profile = grid::Profile::Standard();
  const json legend = fault.value("legend", json::object());
  for (const auto& [terrain, weight] : legend.items()) {
    profile.weights[terrain[0]] = grid::ToWeight(weight).value();
  }
  for (const json& step : fault["steps"]) {
    for (const json& set : step.value("/edit/weight"_json_pointer, json::array())) {
      const auto terrain = static_cast<grid::Terrain>(terrain_of_weight.size());
      profile.weights[terrain_of_weight.try_emplace(set[2], terrain).first->second] =
          grid::ToWeight(set[2]).value();
    }
  }
  return profile;
}

TEST(KnownFaults, AreAvoided) {
  std::ifstream file(KEIRO_SHARED_DIR "/cases/faults.json");
  if (!file) GTEST_SKIP() << "the shared cases are not beside this checkout";
  int checked = 0;
  Searcher searcher;
  for (const json& fault : json::parse(file)) {
    if (fault.contains("links")) continue;
    SCOPED_TRACE(fault["name"]);
    std::map<double, grid::Terrain> terrain_of_weight;
    const grid::Map first = test::MapOf(fault["rows"], ProfileOf(fault, terrain_of_weight));
    grid::Map map = first;
    for (const json& step : fault["steps"]) {
      std::vector<grid::Change> changes;
      const json edit = step.value("edit", json::object());
      for (const json& at : edit.value("block", json::array()))
        changes.emplace_back(grid::Block{{CellOf(at)}});
      for (const json& at : edit.value("open", json::array()))
        changes.emplace_back(grid::Open{{CellOf(at)}});
      for (const json& at : edit.value("weight", json::array())) {
        changes.emplace_back(grid::SetTerrain{{CellOf(at)}, terrain_of_weight[at[2]]});
      }
      map = map.Edit(changes).value();
      if (!step.contains("query") || !IsPlain(step["query"])) continue;

      const json& query = step["query"];
      grid::Profile profile = map.profile();
      profile.moves = query.value("moves", 8);
      profile.corners = kCorners.at(query.value("corners", "never"));
      const View view(map, profile, test::IndexesOf(first, profile));
      for (const Algorithm algorithm : test::kEveryAlgorithm) {
        const Answer answer =
            searcher.FindPath(view, {CellOf(query["from"]), CellOf(query["to"][0]), algorithm});
        const double cost = step["expect"].value("cost", 0.0);
        EXPECT_EQ(answer.status, kStatuses.at(step["expect"]["status"])) << step;
        EXPECT_NEAR(view.board().weights().ToUserCost(answer.cost), cost, 2e-6 * cost) << step;
      }
      ++checked;
    }
  }
  EXPECT_GT(checked, 40);
}

}  // namespace
}  // namespace keiro::route
