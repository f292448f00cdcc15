#include "client/cli/arguments.h"

#include "client/cli/enum_names.h"
#include "client/cli/session_id.h"
#include "gtest/gtest.h"
#include "keiro/change.h"

namespace keiro::cli {
namespace {

TEST(ParseCell, TakesTwoOrThreeWholeNumbers) {
  EXPECT_EQ(ParseCell("-1,3"), (Cell{-1, 3}));
  EXPECT_EQ(ParseCell("1, 02,3"), (Cell{1, 2, 3}));
  for (const char* text : {"", "1", "1,", "1,2,", "1,2,3,4", "1.5,2", "a,b", "4294967297,0"}) {
    EXPECT_EQ(ParseCell(text), std::nullopt) << text;
  }
}

TEST(ParseArea, TakesACellOrARectangle) {
  EXPECT_EQ(ParseArea("3,4"), (Rectangle{3, 4, 1, 1}));
  EXPECT_EQ(ParseArea("3,4+5x6"), (Rectangle{3, 4, 5, 6}));
  EXPECT_EQ(ParseArea("3,4,1+5x6x7"), (Rectangle{3, 4, 5, 6, 1, 7}));
  for (const char* text :
       {"3,4+", "3,4+5", "3,4+5x", "3,4+-5x6", "+5x6", "3,4+5x6x", "3,4+5x6x7x8"}) {
    EXPECT_EQ(ParseArea(text), std::nullopt) << text;
  }
}

TEST(ParseSetTerrain, TakesAnyOneCharacter) {
  for (const char terrain : {'T', '=', ',', '+', ' '}) {
    EXPECT_EQ(ParseSetTerrain(std::string("1,2+3x4=") + terrain)->set_terrain().terrain(), terrain);
  }
  for (const char* text : {"1,2", "1,2=", "1,2=TT", "1,2=é", "1,2=\n", "=T"}) {
    EXPECT_FALSE(ParseSetTerrain(text)) << text;
  }
}

TEST(ParsePutObstacle, AllowsAnEqualsSignInTheId) {
  const v1::Obstacle obstacle = ParsePutObstacle("door=7=1,2+3x4")->put_obstacle();
  EXPECT_EQ(obstacle.id(), "door=7");
  EXPECT_EQ(obstacle.area().height(), 4);
  EXPECT_FALSE(ParsePutObstacle("1,2"));
}

TEST(ParsePutLink, TakesAnIdAndProfilesOrNeither) {
  const auto parsed = [](const char* text) { return ParsePutLink(text).value().DebugString(); };
  EXPECT_EQ(parsed("1,2:3,4,1=0.5"), PutLink("1,2:3,4,1", {1, 2}, {3, 4, 1}, 0.5).DebugString());
  EXPECT_EQ(parsed("a=b@c=1,2:3,4=5@d=e,f"),
            PutLink("a=b@c", {1, 2}, {3, 4}, 5, {.profiles = {"d=e", "f"}}).DebugString());
  for (const char* text : {"", "1,2:3,4", "1,2=5", "1,2:3,4=", "1,2:3,4=inf", "1,2:3,4=5@",
                           "1,2:3,4=5@a,", "1,2:3,4:5,6=7"}) {
    EXPECT_FALSE(ParsePutLink(text)) << text;
  }
}

TEST(ParseConnection, TakesAStartGoalsAndPerhapsAProfile) {
  v1::Profile tank;
  tank.set_name("tank");
  // A cell after an area stays after it, so that goals are numbered as they were typed.
  const Goals goals = {.cells = {{9, 0}}, .areas = {{3, 4, 5, 6}, {7, 8, 1, 1}}};
  EXPECT_EQ(ParseConnection("1,2:9,0:3,4+5x6:7,8@tank").value().DebugString(),
            Connect({1, 2}, goals, tank).DebugString());
  for (const char* text : {"", "1,2", "1,2:", "1,2:3,4:", "1,2+2x2:3,4", "1,2:3,4@"}) {
    EXPECT_FALSE(ParseConnection(text)) << text;
  }
}

TEST(ParseWalking, TakesThreeWholeNumbers) {
  EXPECT_EQ(ParseWalking("2,1,3").value().ShortDebugString(), "height: 2 step_up: 1 drop: 3");
  for (const char* text : {"", "2", "2,1", "2,-1,3", "2,1,3,4"}) {
    EXPECT_FALSE(ParseWalking(text)) << text;
  }
}

TEST(ParseTerrainRule, TakesAWeightOrBlocked) {
  EXPECT_EQ(ParseTerrainRule("==2.5")->terrain(), '=');
  EXPECT_EQ(ParseTerrainRule(",=2.5")->weight(), 2.5);
  EXPECT_TRUE(ParseTerrainRule(" =Blocked")->blocked());
  for (const char* text : {"", "~", "~=", "=2", "~~=2", "~=2,5", "é=2"}) {
    EXPECT_FALSE(ParseTerrainRule(text)) << text;
  }
}

TEST(ParseSessionId, TakesAGroupAndPerhapsAnEntity) {
  for (const SessionId& id : {SessionId{"g"}, SessionId{"g", 0}, SessionId{"g", kOwnEntity}}) {
    EXPECT_EQ(ParseSessionId(ToText(id)), id);
  }
  for (const char* text : {"g:", "g:-1", "g:one", "g:1:2", "g:18446744073709551616"}) {
    EXPECT_EQ(ParseSessionId(text), std::nullopt) << text;
  }
}

TEST(EnumNames, DropTheEnumsOwnName) {
  EXPECT_EQ(ShortName(v1::PATH_STATUS_OUT_OF_BOUNDS), "OUT_OF_BOUNDS");
  EXPECT_EQ(Keyword(v1::ALGORITHM_PRESEARCH_SIDES), "presearch-sides");
  EXPECT_EQ(Keyword(static_cast<v1::Layer>(99)), "99");
}

}  // namespace
}  // namespace keiro::cli
