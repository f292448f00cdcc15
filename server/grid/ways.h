#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "server/grid/bitboard.h"
#include "server/grid/link_graph.h"
#include "server/grid/rules.h"
#include "server/grid/shape.h"

namespace keiro::grid {

// Every move that a unit can make, laid out flat: where it can stand, what it pays there, and the
// links that it may take.
//
// Under one set of rules, more positions, lower grades and more links never make a move illegal or
// dearer. So what bounds the costs on the most generous of several versions bounds them on each.
class Ways {
 public:
  // With no position open.
  Ways(const Shape& shape, Rules rules);

  const Shape& shape() const { return shape_; }
  const Rules& rules() const { return rules_; }
  const Layout& layout() const { return open_.layout(); }
  size_t bytes() const;

  Node NodeOf(Voxel voxel) const { return layout().NodeOf(shape_.CellOf(voxel)); }
  int OffsetOf(Voxel step) const { return layout().OffsetOf(shape_.CellOf(step)); }
  Voxel VoxelOf(Node node) const { return shape_.VoxelOf(layout().CellOf(node)); }

  // The positions where the unit can stand.
  const Bitboard& open() const { return open_; }
  // Those where its body fits: the same, but for a walker.
  const Bitboard& room() const { return room_.has_value() ? *room_ : open_; }

  // By node, and on for a tile's rows past the last. Empty when the weights are uniform.
  std::span<const Grade> grades() const { return grades_; }
  // The weight of an open position.
  Cost weight(Node node) const {
    return grades_.empty() ? rules_.weights.least() : rules_.weights.WeightOf(grades_[node]);
  }

  const LinkGraph& links() const { return *links_; }
  // Where any of them begins or ends. Null unless the rules are linked.
  const Bitboard* link_ends() const { return link_ends_.has_value() ? &*link_ends_ : nullptr; }
  bool IsLinkEnd(Node node) const { return link_ends_.has_value() && link_ends_->Has(node); }

  // The positions that are open where those of `other` are not, plus those that are lighter.
  int64_t CountCheaperThan(const Ways& other) const;

  // Adds the moves of `other`, which has the same shape and rules.
  void Absorb(const Ways& other);

  friend bool operator==(const Ways& a, const Ways& b) {
    return a.open_ == b.open_ && a.room_ == b.room_ && a.grades_ == b.grades_ &&
           std::ranges::equal(a.links().arcs(), b.links().arcs());
  }

 private:
  friend class Board;

  void SetLinks(LinkGraph links);

  Shape shape_;
  Rules rules_;
  Bitboard open_;
  std::optional<Bitboard> room_;
  std::vector<Grade> grades_;
  std::shared_ptr<const LinkGraph> links_ = std::make_shared<const LinkGraph>();
  std::optional<Bitboard> link_ends_;
};

}  // namespace keiro::grid
