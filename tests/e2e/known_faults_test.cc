// The shared cases of faults that pathfinders are known for, through the library.
#include <fstream>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "nlohmann/json.hpp"
#include "tests/e2e/fixture/test_server.h"

namespace keiro::e2e {
namespace {

using nlohmann::json;

Cell CellOf(const json& xy) { return {xy[0], xy[1]}; }

v1::PathOptions OptionsOf(const json& query) {
  v1::PathOptions options;
  v1::Profile& profile = *options.mutable_profile();
  profile.set_moves(query.value("moves", 0));
  profile.set_size(query.value("size", 0));
  v1::Corners corners = v1::CORNERS_UNSPECIFIED;
  EXPECT_TRUE(v1::Corners_Parse("CORNERS_" + absl::AsciiStrToUpper(query.value("corners", "never")),
                                &corners));
  profile.set_corners(corners);
  if (query.contains("within")) options.mutable_terms()->set_within(query["within"]);
  options.mutable_terms()->set_partial(query.value("partial", false));
  return options;
}

class KnownFaultsTest : public ServerTest {
 protected:
  void Create(const json& fault) {
    CreateOptions options;
    for (const auto& [terrain, weight] : fault.value("legend", std::map<std::string, double>())) {
      options.profile.MergeFrom(SetWeight(terrain[0], weight).set_profile());
    }
    map_ = fault["name"];
    client.CreateMap(map_, fault["rows"].get<std::vector<std::string>>(), options).value();
    for (const json& link : fault.value("links", json::array())) {
      const v1::Change change = PutLink(link.dump(), CellOf(link["from"]), CellOf(link["to"]),
                                        link["cost"], {.both_ways = link["both_ways"]});
      client.EditMap(map_, {change}).value();
    }
  }

  void Edit(const json& edit) {
    std::vector<v1::Change> changes;
    for (const auto& [kind, cells] : edit.items()) {
      for (const json& at : cells) {
        const Rectangle cell{at[0], at[1]};
        if (kind == "weight") {
          changes.push_back(SetWeight(++spare_terrain_, at[2]));
          changes.push_back(SetTerrain(cell, spare_terrain_));
        } else {
          changes.push_back(kind == "block" ? Block(cell) : Open(cell));
        }
      }
    }
    client.EditMap(map_, changes).value();
  }

  // Asks as a query, and as a session.
  void CheckQuery(const json& query, const json& expect) const {
    const Cell start = CellOf(query["from"]);
    Goals goals;
    for (const json& goal : query["to"]) goals.cells.push_back(CellOf(goal));
    const v1::PathOptions options = OptionsOf(query);
    SessionGroup group = client.OpenGroup(map_, {.profile = options.profile()}).value();
    const auto tick = group.Tick(TickBuilder().OpenToAny(1, start, goals, options.terms())).value();
    for (const v1::Path& path : {client.FindPathToAny(map_, start, goals, options).value().path(),
                                 tick.sessions(0).path()}) {
      ASSERT_EQ(v1::PathStatus_Name(path.status()),
                "PATH_STATUS_" + expect["status"].get<std::string>());
      const double cost = expect.value("cost", 0.0);
      EXPECT_NEAR(path.cost(), cost, 2e-6 * cost);
      if (expect.contains("end")) {
        EXPECT_EQ(Waypoints(path).back(), CellOf(expect["end"]));
      }
    }
  }

  void CheckSight(const json& sight, const json& expect) const {
    const Query pair{CellOf(sight["from"]), CellOf(sight["to"])};
    EXPECT_EQ(client.CheckSight(map_, {pair}).value().clear(0), expect["clear"].get<bool>());
  }

 private:
  std::string map_;
  char spare_terrain_ = 0;  // A control character, which no case's rows have.
};

TEST_F(KnownFaultsTest, EveryCaseIsRight) {
  std::ifstream file(KEIRO_SHARED_DIR "/cases/faults.json");
  if (!file) GTEST_SKIP() << "no cases/faults.json in " KEIRO_SHARED_DIR;
  for (const json& fault : json::parse(file)) {
    Create(fault);
    for (const json& step : fault["steps"]) {
      SCOPED_TRACE(fault["name"].dump() + " " + step.dump());
      if (step.contains("edit")) {
        Edit(step["edit"]);
      } else if (step.contains("sight")) {
        CheckSight(step["sight"], step["expect"]);
      } else {
        CheckQuery(step.at("query"), step["expect"]);
      }
    }
  }
}

}  // namespace
}  // namespace keiro::e2e
