#include "keiro/itinerary.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace keiro {
namespace {

using ::testing::ElementsAre;

TEST(Itinerary, TakesEachStepLinkAndDropInTurn) {
  v1::Path path;
  Pack({{0, 0}, {2, 2}, {9, 9, 3}, {10, 9, 0}}, *path.mutable_waypoints());
  v1::Hop& hop = *path.add_hops();
  hop.set_waypoint(1);
  hop.set_link("lift");

  Itinerary itinerary(path);
  EXPECT_EQ(itinerary.Link(), "");
  EXPECT_EQ(itinerary.Advance(), (Cell{1, 1}));
  EXPECT_THAT(Waypoints(itinerary.Rest()),
              ElementsAre(Cell{1, 1}, Cell{2, 2}, Cell{9, 9, 3}, Cell{10, 9, 0}));
  EXPECT_EQ(itinerary.Advance(), (Cell{2, 2}));
  EXPECT_EQ(itinerary.Link(), "lift");
  EXPECT_EQ(itinerary.Rest().hops(0).waypoint(), 0);
  EXPECT_EQ(itinerary.Advance(), (Cell{9, 9, 3}));
  EXPECT_EQ(itinerary.Rest().hops_size(), 0);
  EXPECT_EQ(itinerary.Advance(), (Cell{10, 9, 0}));
  EXPECT_EQ(itinerary.Advance(), std::nullopt);
  EXPECT_THAT(Waypoints(itinerary.Rest()), ElementsAre(Cell{10, 9, 0}));
}

TEST(Itinerary, WithNoPathLeadsNowhere) {
  EXPECT_EQ(Itinerary().Advance(), std::nullopt);
  EXPECT_THAT(Waypoints(Itinerary().Rest()), ElementsAre());
}

}  // namespace
}  // namespace keiro
