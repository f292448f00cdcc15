#include "tests/server/support/trial.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/check/movement.h"

namespace keiro::test {
namespace {

using grid::Box;
using grid::Voxel;
using grid::Weight;

// Of `.`, `S` and `~`. Some reduce to whole numbers up to 255, which tile search keeps in 32 bits.
constexpr std::array<std::array<Weight, 3>, 12> kPalettes = {{
    {1000, 1000, 1000},
    {1000, 1000, 1000},
    {1000, 1000, 1000},
    {2500, 2500, 2500},
    {1000, 1000, 3000},
    {1000, 2000, 5000},
    {1000, 9000, 200'000},
    {1000, 250, 500},
    {1337, 4001, 729},
    {20'001, 31'000, 1000},
    {1000, grid::kMaxWeight, 2000},
    {grid::kMaxWeight, 1000, 1},
}};

void PaintAtRandom(grid::Overrides& unit, Dice& dice) {
  const auto [ground, scrub, swamp] = dice.OneOf(kPalettes);
  unit.weights['.'] = unit.weights['G'] = ground;
  unit.weights['S'] = scrub;
  unit.weights['~'] =
      unit.name != grid::kDefaultProfile && dice.Percent(30) ? grid::kBlockedTerrain : swamp;
}

grid::Overrides UnitAtRandom(Dice& dice) {
  grid::Overrides unit = {dice.Percent(50) ? grid::kDefaultProfile : "unit"};
  unit.moves = dice.OneOf(std::array{4, 8, 8, 8, 8, 8, 6, 26, 26});
  unit.corners = static_cast<grid::Corners>(dice.Below(3));
  unit.size = dice.Percent(3) ? 9 + dice.Below(2) : dice.OneOf(std::array{1, 1, 1, 1, 2, 2, 3});
  if (dice.Percent(25)) unit.walking = {1 + dice.Below(3), dice.Below(3), dice.Below(5)};
  PaintAtRandom(unit, dice);
  return unit;
}

Model ModelFor(const grid::Overrides& unit, Dice& dice) {
  constexpr std::array kSides = {1,  2,  3,  5,  6,  7,  8,  9,  13, 14,
                                 15, 16, 17, 24, 29, 63, 64, 65, 130};
  constexpr std::array kFloors = {1, 1, 1, 1, 2, 3};
  constexpr std::array kDepths = {1, 2, 3, 4, 5, 6, 8, 9, 17};
  const grid::Motion motion = MotionOf(unit.AppliedTo(grid::Profile()));
  const int size = *unit.size;
  const int tall = motion == grid::Motion::kFlying ? size : 1;
  const int usual_cells = (motion == grid::Motion::kOnFloors ? 1100 : 700) + 2 * size * size * tall;
  const int most_cells = usual_cells * (dice.Percent(4) ? 16 : 1);
  const auto side = [&] { return dice.OneOf(kSides) + dice.Below(2) * (size - 1); };
  while (true) {
    const grid::Extent floor = {side(), side()};
    const int depth =
        motion == grid::Motion::kOnFloors ? dice.OneOf(kFloors) : dice.OneOf(kDepths) + tall - 1;
    const bool cramped = std::min(floor.width, floor.height) < size + 4;
    if (floor.cells() * depth > most_cells || (cramped && dice.Percent(80))) continue;
    return {floor, dice, depth, size * size * tall * dice.OneOf(std::array{1, 1, 4})};
  }
}

}  // namespace

Trial::Trial(int seed)
    : dice_(seed),
      first_(UnitAtRandom(dice_)),
      unit_(first_.name),
      model_(ModelFor(first_, dice_)),
      map_(model_.ToMap(grid::Profile::Standard())) {
  grid::Overrides swamp;
  swamp.weights['~'] = grid::kUnitWeight;
  grid::Overrides seer = {kSeer};
  seer.weights['#'] = grid::kUnitWeight;
  seer.weights['S'] = grid::kBlockedTerrain;
  std::vector<grid::Change> changes = {Setting(swamp), Setting(first_), Setting(seer)};
  for (int patches = dice_.Below(6); patches > 0; --patches) {
    changes.push_back(model_.SetTerrain(model_.AreaAtRandom(dice_, 60), ".S~"[dice_.Below(3)]));
  }
  Apply(std::exchange(changes, {}));

  odd_links_ = dice_.Percent(40);
  link_ids_ = shape().cells() == 1 ? 0 : dice_.OneOf(std::array{0, 0, 0, 0, 0, 1, 3, 6, 12, 50});
  for (int link = 0; link < link_ids_; ++link) changes.push_back(PutLinkAtRandom());
  Apply(changes);
  past_.clear();
}

grid::Change Trial::PutLinkAtRandom() {
  constexpr std::array<Weight, 5> kRound = {1000, 1000, 2000, 5000, 20'000};
  constexpr std::array<Weight, 5> kOdd = {1, 500, 1234, 7777, grid::kMaxWeight};
  grid::Link link = {std::to_string(dice_.Below(link_ids_)), Somewhere(), Somewhere(),
                     dice_.OneOf(odd_links_ ? kOdd : kRound), dice_.Percent(50)};
  // A short link competes with steps.
  if (dice_.Percent(25)) {
    link.to = shape().box().NearestTo(link.from + Voxel{dice_.Below(3), dice_.Below(3) - 1});
  }
  while (link.to == link.from) link.to = dice_.VoxelIn(shape());
  if (dice_.Percent(20)) link.profiles = {dice_.Percent(50) ? unit_ : kSeer};
  return model_.PutLink(link);
}

grid::Change Trial::ChangeUnitAtRandom() {
  grid::Overrides change = {unit_};
  switch (dice_.Below(5)) {
    case 0:
      change.moves = dice_.OneOf(std::array{4, 8, 6, 26});
      change.corners = static_cast<grid::Corners>(dice_.Below(3));
      break;
    case 1:
      change.size = 1 + dice_.Below(2);
      break;
    case 2:
      change = {kSeer};
      change.weights['S'] = dice_.Percent(50) ? grid::kBlockedTerrain : grid::kUnitWeight;
      break;
    default:
      PaintAtRandom(change, dice_);
  }
  return Setting(change);
}

std::vector<grid::Change> Trial::EditAtRandom() {
  if (dice_.Percent(6)) return Apply({ChangeUnitAtRandom()});
  if (dice_.Percent(15)) {
    return Apply({model_.SetTerrain(model_.AreaAtRandom(dice_, 40), ".S~"[dice_.Below(3)])});
  }
  if (link_ids_ == 0 || dice_.Percent(65)) return Apply(model_.EditAtRandom(dice_));
  if (model_.links().empty() || dice_.Percent(50)) return Apply({PutLinkAtRandom()});
  const int index = dice_.Below(static_cast<int>(model_.links().size()));
  const grid::Link link = std::next(model_.links().begin(), index)->second;
  return dice_.Percent(50) ? Apply({model_.RemoveLink(link.id)})
                           : EditAt(dice_.Percent(50) ? link.from : link.to);
}

std::vector<grid::Change> Trial::EditAt(Voxel cell) {
  cell = shape().box().NearestTo(cell);
  const grid::Rectangle area = {{cell.x, cell.y}, {}, cell.z};
  if (dice_.Percent(25)) return Apply({model_.SetTerrain(area, ".S~"[dice_.Below(3)])});
  return Apply({plain_.IsOpen(PointOf(cell)) ? model_.Block(area) : model_.Open(area)});
}

std::vector<grid::Change> Trial::Apply(std::vector<grid::Change> changes) {
  map_ = map_.Edit(changes).value();
  past_.push_back({model_, map_});
  Restate();
  return changes;
}

void Trial::Rewind() {
  if (past_.empty()) return;
  const Stage& stage = dice_.OneOf(past_);
  model_ = stage.model;
  map_ = stage.map;
  Restate();
}

void Trial::Restate() {
  plain_ = PlainFor(unit_);
  positions_ = check::Movement(plain_).Positions();
}

const route::View& Trial::Look() {
  if (view_.has_value() && view_->board().rules() == rules()) {
    Maintain(indexes_, map_, ProfileNamed(unit_), dice_);
    view_->MoveTo(map_, indexes_);
  } else {
    indexes_ = dice_.Percent(25) ? route::Indexes() : IndexesOf(map_, ProfileNamed(unit_));
    view_.emplace(map_, rules(), indexes_);
  }
  return *view_;
}

Voxel Trial::Somewhere() {
  if (positions_.empty() || dice_.Percent(10)) return dice_.VoxelIn(shape());
  const auto [x, y, z] = dice_.OneOf(positions_);
  return {x, y, z};
}

Voxel Trial::Anywhere() {
  if (dice_.Percent(99)) return Somewhere();
  const Voxel size = shape().box().size();
  return dice_.OneOf(std::array<Voxel, 5>{
      {{-1, 0, 0}, {size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}, {0, 0, -1}}});
}

Box Trial::BoxAt(Voxel corner) {
  if (dice_.Percent(60)) return {corner};
  const int most = dice_.Percent(15) ? 25 : 3;
  const auto margin = [&] {
    return Voxel{dice_.Below(most), dice_.Below(most), dice_.Below(5) / 4};
  };
  return {corner - margin(), corner + margin()};
}

std::vector<Box> Trial::GoalsAtRandom() {
  if (dice_.Percent(55)) return {{Anywhere()}};
  if (dice_.Percent(12)) return {{dice_.VoxelIn(shape())}};
  std::vector<Box> goals(dice_.Percent(6) ? 17 + dice_.Below(60) : 1 + dice_.Below(4));
  for (Box& goal : goals) goal = goals.size() > 4 ? Box{Somewhere()} : BoxAt(Anywhere());
  return goals;
}

std::vector<Box> Trial::AvoidAtRandom() {
  std::vector<Box> avoid(dice_.Percent(25) ? 1 + dice_.Below(6) : 0);
  for (Box& box : avoid) box = BoxAt(Anywhere());
  return avoid;
}

double Trial::CostAtRandom() {
  const double weight = ProfileNamed(unit_).weights[".S"[dice_.Below(2)]];
  return dice_.Below(30) * weight / grid::kUnitWeight;
}

route::Terms Trial::TermsAtRandom() {
  constexpr std::array kDistances = {0.0, 1.0, 1.0, 1.5, 2.0, 3.0, 4.5, 5.0, 9.0, 30.0, 100'000.0};
  route::Terms terms;
  if (dice_.Percent(25)) {
    terms.within = dice_.OneOf(kDistances);
    if (dice_.Percent(50)) terms.sight = dice_.Percent(50) ? "" : kSeer;
  } else if (dice_.Percent(15)) {
    terms.flee = dice_.OneOf(kDistances);
  }
  terms.partial = dice_.Percent(30);
  terms.snap_start = dice_.Percent(25);
  terms.avoid = AvoidAtRandom();
  if (dice_.Percent(15)) terms.max_cost = CostAtRandom();
  if (dice_.Percent(4)) terms.max_effort = 1 + dice_.Below(300);
  terms.repeatable = dice_.Percent(20);
  terms.smooth = dice_.Percent(25);
  return terms;
}

Question Trial::QuestionAtRandom() {
  if (dice_.Percent(25)) return {Anywhere(), {{Anywhere()}}};
  Question question = {Anywhere(), GoalsAtRandom(), TermsAtRandom()};
  if (question.terms.snap_start) question.start = dice_.VoxelIn(shape());
  return question;
}

std::string Trial::Describe() const {
  const grid::Profile unit = ProfileNamed(unit_);
  const grid::Walking walking = unit.walking.value_or(grid::Walking{0});
  std::string text = absl::StrFormat(
      "on a %s map after %d edits: moves %d, corners %d, size %d, walking %d/%d/%d, weights "
      "%d/%d/%d\n",
      grid::Describe(shape()), map_.edits(), unit.moves, static_cast<int>(unit.corners), unit.size,
      walking.height, walking.step_up, walking.drop, unit.weights['.'], unit.weights['S'],
      unit.weights['~']);
  for (const auto& [id, from, to, cost] : plain_.links) {
    absl::StrAppendFormat(&text, "%d,%d,%d>%d,%d,%d at %g; ", from.x, from.y, from.z, to.x, to.y,
                          to.z, cost);
  }
  return shape().cells() > 300 ? text
                               : absl::StrCat(text, "\n", absl::StrJoin(DrawingOf(map_), "\n"));
}

void ForEachTrial(int count, absl::FunctionRef<void(Trial&)> test) {
  constexpr int kMostFailures = 4;
  count *= SeedFactor();
  const testing::TestResult& result =
      *testing::UnitTest::GetInstance()->current_test_info()->result();
  for (int seed = 0; seed < count && result.total_part_count() < kMostFailures; ++seed) {
    SCOPED_TRACE(absl::StrCat("seed ", seed));
    Trial trial(seed);
    test(trial);
  }
}

}  // namespace keiro::test
