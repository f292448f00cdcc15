#include "keiro/flow_field.h"

#include <cstdint>

#include "gtest/gtest.h"

namespace keiro {
namespace {

// Two floors of two cells from 5,7,1: a goal, a cell with no way, a step down and a drop.
v1::FindFlowFieldResponse TwoFloors() {
  v1::FindFlowFieldResponse field;
  *field.mutable_area() = ToProto(Rectangle{.x = 5, .y = 7, .width = 2, .z = 1, .depth = 2});
  field.set_steps({13, '\xFF', 4, '\xFE'});
  v1::Leap& leap = *field.add_leaps();
  *leap.mutable_from() = ToProto(Cell{6, 7, 2});
  *leap.mutable_to() = ToProto(Cell{5, 7, 1});
  return field;
}

TEST(FlowField, GivesEachCellsMove) {
  const FlowField field(TwoFloors());
  EXPECT_EQ(field.Cells(), (std::vector<Cell>{{5, 7, 1}, {5, 7, 2}, {6, 7, 2}}));
  for (const Cell cell : field.Cells()) {
    EXPECT_EQ(field.Next(cell), (Cell{5, 7, 1}));
    EXPECT_EQ(field.Link(cell), "");
  }
}

TEST(FlowField, HasNothingForACellWithNoWay) {
  const FlowField field(TwoFloors());
  for (const Cell cell :
       {Cell{6, 7, 1}, {4, 7, 1}, {7, 7, 1}, {5, 8, 1}, {5, 7, 0}, {5, 7, 3}, {INT32_MIN, 7, 1}}) {
    EXPECT_EQ(field.Next(cell), std::nullopt);
  }
  EXPECT_EQ(FlowField({}).Next({0, 0}), std::nullopt);
}

TEST(FlowField, HasCostsOnlyIfTheyWereSent) {
  v1::FindFlowFieldResponse whole = TwoFloors();
  EXPECT_EQ(FlowField(whole).Cost({5, 7, 2}), std::nullopt);
  for (const float cost : {0.0F, -1.0F, 1.0F, 2.5F}) whole.add_costs(cost);
  EXPECT_EQ(FlowField(whole).Cost({6, 7, 2}), 2.5F);
  EXPECT_EQ(FlowField(whole).Cost({6, 7, 1}), std::nullopt);
}

}  // namespace
}  // namespace keiro
