#include "client/formats/scenario.h"

#include <string>

#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace keiro::formats {
namespace {

using ::testing::ElementsAre;
using ::testing::StartsWith;

constexpr const char* kRow = "0\ttown.map\t9\t5\t1\t2\t7\t3\t6.41421\n";

// What kRow says, on `line`.
ScenarioQuery QueryOn(int line) { return {line, 9, 5, 1, 2, 7, 3, 6.41421}; }

std::vector<ScenarioQuery> QueriesIn(const std::string& text) {
  return ParseScenario("s", text).value();
}

std::string ErrorOf(const std::string& text) {
  return std::string(ParseScenario("s", text).status().message());
}

TEST(ParseScenario, TakesAnySeparator) {
  for (const char* separator : {"\t", " ", "  ", ",", ", ", ";", " \t"}) {
    EXPECT_THAT(QueriesIn("version 1\n" + absl::StrReplaceAll(kRow, {{"\t", separator}})),
                ElementsAre(QueryOn(2)));
  }
}

TEST(ParseScenario, ReadsWhatASpreadsheetSaved) {
  EXPECT_THAT(QueriesIn("\xEF\xBB\xBFMy routes;;\r\nVersion 1.0;;\r\n;;\r\n"
                        "0;\"old town, north.map\";\"9\";5;1;2;7;3;6.41421;"),
              ElementsAre(QueryOn(4)));
}

TEST(ParseScenario, LosesNoQueryAboveAVersionLine) {
  EXPECT_THAT(QueriesIn(kRow), ElementsAre(QueryOn(1)));
  EXPECT_THAT(QueriesIn(std::string(kRow) + "version 1\n" + kRow),
              ElementsAre(QueryOn(1), QueryOn(3)));
}

TEST(ParseScenario, ReadsVoxelQueriesBelowTheMapsName) {
  EXPECT_THAT(QueriesIn("version 1\r\nold cave.3dmap\r\n1 2 3 4 5 6 5.19615242 1.000\r\n"),
              ElementsAre(ScenarioQuery{3, 0, 0, 1, 2, 4, 5, 5.19615242, true, 3, 6}));
  EXPECT_THAT(ErrorOf("version 1\nm.3dmap\n1 2 3 4 5 6 7\n"), StartsWith("s:3: expected 8 fields"));
  EXPECT_THAT(ErrorOf("version 1\nm.3dmap\n1 2 z 4 5 6 7 1\n"), StartsWith("s:3: the start z is"));
}

TEST(ParseScenario, NamesTheLineAndTheCause) {
  EXPECT_THAT(ErrorOf("version 1\n\n0 m 9 5 1 2 7 3\n"), StartsWith("s:3: expected 9 fields"));
  EXPECT_EQ(ErrorOf("0 m 9 5 1 2.5 7 3 6"), "s:1: the start y is \"2.5\", not a whole number");
  EXPECT_THAT(ErrorOf("0 m 9 5 1 2 7 3 nan"), StartsWith("s:1: the cost is \"nan\""));
  EXPECT_THAT(ErrorOf("version 2\n"), StartsWith("s:1: expected \"version 1\""));
  EXPECT_EQ(ErrorOf("version 1\n"), "s:1: the file has no queries");
}

TEST(ParseScenario, DoesNotGuessAtACommaInANumber) {
  EXPECT_THAT(ErrorOf("0;m;9;5;1;2;7;3;6,414"), StartsWith("s:1: the cost is \"6,414\""));
  EXPECT_THAT(ErrorOf("0,m,9,5,1,2,7,3,6,414"), StartsWith("s:1: expected 9 fields"));
}

TEST(ScenarioQuery, AcceptsOnlyRoundingErrors) {
  EXPECT_TRUE(ScenarioQuery{.cost = 1.41}.Accepts(1.4159));
  EXPECT_FALSE(ScenarioQuery{.cost = 1.41}.Accepts(1.4161));
  EXPECT_TRUE(ScenarioQuery{.cost = 2000}.Accepts(1999.981));
  EXPECT_FALSE(ScenarioQuery{.cost = 2000}.Accepts(1999.979));
}

}  // namespace
}  // namespace keiro::formats
