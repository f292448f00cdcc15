#include "server/pursuit/tree.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace keiro::pursuit {
namespace {

constexpr float kEpsilon = 1e-6F;

uint64_t NodeAfter(uint64_t series, const Ways& ways, uint16_t situation) {
  return Scramble(series + (uint64_t{1} << 32 | uint64_t{situation} << 16 | ways.at));
}

// Going on inside a corridor is left out of the series, since rollouts do it without a choice.
uint64_t SeriesAfter(uint64_t series, uint64_t node, const Ways& ways, Move move) {
  return move == ways.onward ? series : Scramble(node + move);
}

uint32_t TagOf(uint64_t node) { return static_cast<uint32_t>(node >> 32); }

}  // namespace

Tree::Tree(const Style& style) : style_(style), arms_(kSlots + kMostExits) {}

void Tree::BeginRollout(Role role) {
  role_ = role;
  series_ = root_;
  trail_.clear();
}

Move Tree::Descend(const Ways& ways, uint16_t situation, absl::FunctionRef<Move()> rule) {
  const uint64_t node = NodeAfter(series_, ways, situation);
  Arm* const arms = &arms_[node % kSlots];
  int way = -1;
  if (Holds(node, ways)) {
    way = role_ == Role::kLearn ? Explore(arms, ways) : Exploit(arms, ways);
  }
  if (way >= 0) {
    if (role_ == Role::kLearn) trail_.push_back(&arms[way]);
    series_ = SeriesAfter(series_, node, ways, ways.moves[way]);
    return ways.moves[way];
  }

  const Move move = rule();
  if (role_ == Role::kLearn && MayGrow(arms, ways)) {
    for (int i = 0; i < ways.size; ++i) {
      arms[i] = {.node = TagOf(node), .search = search_, .favoured = ways.moves[i] == move};
      if (arms[i].favoured) trail_.push_back(&arms[i]);
    }
  }
  role_ = Role::kIgnore;
  return move;
}

bool Tree::Holds(uint64_t node, const Ways& ways) const {
  const Arm* const arms = &arms_[node % kSlots];
  return std::all_of(arms, arms + ways.size,
                     [&](const Arm& arm) { return arm.node == TagOf(node); });
}

bool Tree::MayGrow(const Arm* arms, const Ways& ways) const {
  if (trail_.empty()) return true;
  return trail_.back()->visits >= style_.ripeness &&
         std::none_of(arms, arms + ways.size,
                      [&](const Arm& arm) { return arm.search == search_; });
}

int Tree::Explore(Arm* arms, const Ways& ways) const {
  float visits = 1;
  for (Arm* arm = arms; arm != arms + ways.size; ++arm) {
    if (arm->search != search_) {
      arm->search = search_;
      arm->visits *= style_.keep;
      arm->rewards *= style_.keep;
    }
    visits += arm->visits;
  }
  const float doubt = std::log(visits);
  int best = 0;
  float most = std::numeric_limits<float>::lowest();
  for (int way = 0; way < ways.size; ++way) {
    const Arm& arm = arms[way];
    if (arm.visits == 0) return way;
    const float share = 1 / (arm.visits + kEpsilon);
    const float bound = (arm.rewards + (arm.favoured ? style_.favour : 0)) * share +
                        style_.exploration * std::sqrt(doubt * share);
    best = bound > most ? way : best;
    most = std::max(most, bound);
  }
  return best;
}

int Tree::Exploit(const Arm* arms, const Ways& ways) const {
  int best = -1;
  float most = std::numeric_limits<float>::lowest();
  for (int way = 0; way < ways.size; ++way) {
    const Arm& arm = arms[way];
    if (arm.visits == 0) continue;
    const float merit =
        style_.by_visits ? arm.visits + (arm.favoured ? 0.5F : 0) : arm.rewards / arm.visits;
    best = merit > most ? way : best;
    most = std::max(most, merit);
  }
  return best;
}

void Tree::Reward(float reward) {
  for (Arm* arm : trail_) {
    ++arm->visits;
    arm->rewards += reward;
  }
}

Move Tree::Best(const Ways& ways, uint16_t situation) const {
  const uint64_t node = NodeAfter(root_, ways, situation);
  const int way = Holds(node, ways) ? Exploit(&arms_[node % kSlots], ways) : -1;
  return way < 0 ? kNone : ways.moves[way];
}

void Tree::Commit(const Ways& ways, uint16_t situation, Move move) {
  root_ = SeriesAfter(root_, NodeAfter(root_, ways, situation), ways, move);
}

}  // namespace keiro::pursuit
