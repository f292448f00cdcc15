#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "server/grid/random.h"
#include "server/pursuit/graph.h"

namespace keiro::pursuit {

// One mover's Monte Carlo tree, searched by UCB1. A node is a junction, as reached by one series of
// his own choices, and its arms are the ways on from there.
//
// A node is named by a hash of that series and lives in a table of a fixed size. So when the mover
// makes a choice for real, the subtree behind it becomes the tree with nothing copied or freed, and
// what can no longer be reached is overwritten in time. Not thread-safe.
class Tree {
 public:
  struct Style {
    float exploration = 1;   // UCB1's constant.
    float favour = 0;        // A head start for the arm that the mover's rule would take.
    float ripeness = 1;      // The visits that an arm needs before a node grows behind it.
    float keep = 1;          // The weight of what earlier searches found.
    bool by_visits = false;  // The best arm is the most visited, rather than the best rewarded.
  };

  // What the tree does in a rollout.
  enum class Role { kLearn, kFollow, kIgnore };

  static constexpr size_t kBytes = size_t{64} << 10;

  explicit Tree(const Style& style);

  // Leaves all that it has learned behind.
  void Restart() { root_ = Scramble(root_ + 1); }
  void BeginSearch() { ++search_; }
  void BeginRollout(Role role);
  // The mover's next choice in the rollout, which past a leaf is `rule`'s. A junction has a node of
  // its own for each `situation` in which it is reached.
  template <typename Rule>
  Move Choose(const Ways& ways, uint16_t situation, Rule rule) {
    return role_ == Role::kIgnore ? rule() : Descend(ways, situation, rule);
  }
  // Ends the rollout.
  void Reward(float reward);

  // The best choice at the root. kNone if no rollout has made one.
  Move Best(const Ways& ways, uint16_t situation) const;
  // Makes the subtree behind a choice at the root the tree.
  void Commit(const Ways& ways, uint16_t situation, Move move);

 private:
  struct Arm {
    uint32_t node = 0;
    uint16_t search = 0;  // The last that used it.
    bool favoured = false;
    float visits = 0;
    float rewards = 0;
  };

  static constexpr size_t kSlots = kBytes / sizeof(Arm);

  Move Descend(const Ways& ways, uint16_t situation, absl::FunctionRef<Move()> rule);
  bool Holds(uint64_t node, const Ways& ways) const;
  bool MayGrow(const Arm* arms, const Ways& ways) const;
  int Explore(Arm* arms, const Ways& ways) const;
  int Exploit(const Arm* arms, const Ways& ways) const;  // -1 if none has been visited.

  Style style_;
  std::vector<Arm> arms_;  // Those of a node lie in a row.
  uint64_t root_ = 0;      // The series of real choices.
  uint16_t search_ = 0;

  // Of the rollout:
  Role role_ = Role::kIgnore;
  uint64_t series_ = 0;
  std::vector<Arm*> trail_;
};

}  // namespace keiro::pursuit
