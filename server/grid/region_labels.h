#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "server/grid/bitboard.h"
#include "server/grid/steps.h"
#include "server/grid/ways.h"

namespace keiro::grid {

// The connected regions of a set of open cells, numbered from 0.
//
// It labels runs, the unbroken stretches of a row, rather than cells, which takes a fraction of the
// time and memory of a flood. Immutable.
class RegionLabels {
 public:
  // With `floor_offset` nodes from one floor to the next, cells touch those above and below too.
  RegionLabels(Bitboard open, StepRule rule, int floor_offset = 0);
  // The regions of the room. No move but a link leaves one.
  explicit RegionLabels(const Ways& ways);

  const Bitboard& open() const { return open_; }
  StepRule rule() const { return rule_; }
  // From a node to those after it, on other rows, that it touches.
  std::span<const int> offsets() const { return offsets_; }
  uint32_t count() const { return count_; }
  size_t bytes() const;

  // The region of an open cell.
  uint32_t operator[](Node node) const { return labels_[RunOf(node)]; }

  // Calls `visit(first, end, region)` for each run, in the order of their nodes.
  template <typename Visit>
  void ForEachRun(Visit visit) const {
    const uint32_t* label = labels_.data();
    Node first = 0;
    for (size_t word = 1; word < runs_before_.size(); ++word) {
      for (uint64_t edges = open_.words()[word] ^ Behind(word); edges != 0; edges &= edges - 1) {
        const auto node = static_cast<Node>(word * 64 + std::countr_zero(edges));
        if (open_.Has(node)) {
          first = node;
        } else {
          visit(first, node, *label++);
        }
      }
    }
  }

 private:
  // For each node of a word, whether the node before it is open. The first word has no cells.
  uint64_t Behind(size_t word) const {
    return open_.words()[word] << 1 | open_.words()[word - 1] >> 63;
  }
  uint64_t RunStarts(size_t word) const { return open_.words()[word] & ~Behind(word); }
  uint32_t RunOf(Node node) const {
    return runs_before_[node / 64] + std::popcount(RunStarts(node / 64) << (63 - node % 64)) - 1;
  }

  // Joins each run to those that hold a node `offset` after one of its own.
  void JoinRuns(int offset);
  uint32_t RootOf(uint32_t run);

  Bitboard open_;
  StepRule rule_;
  std::vector<int> offsets_;
  std::vector<uint32_t> runs_before_;  // By word.
  std::vector<uint32_t> labels_;       // By run. While building: an earlier run of its region.
  uint32_t count_ = 0;
};

}  // namespace keiro::grid
