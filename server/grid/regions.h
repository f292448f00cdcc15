#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "server/grid/bitboard.h"
#include "server/grid/region_labels.h"

namespace keiro::grid {

// Connected regions that follow edits: labels made on one version, plus the cells opened since.
//
// Opening a cell merges regions at once, and closing one splits nothing until fresh labels replace
// these. So on any version whose open cells have all been added, different regions prove that there
// is no path, and the same region proves nothing. Threads may share it between calls of Add.
class Regions {
 public:
  explicit Regions(std::shared_ptr<const RegionLabels> labels);

  // Notes that a cell is open.
  void Add(Node node);
  // Notes a link, whichever way it leads. It has no effect unless both ends are labelled or added.
  void Join(Node a, Node b);

  // The region of a cell that is labelled or added.
  uint32_t operator[](Node node) const { return RootOf(*LabelOf(node)); }

  // Whether two cells, labelled or added, are known to have no path between them.
  bool Apart(Node a, Node b) const { return next_label_ > 1 && (*this)[a] != (*this)[b]; }

  // How many cells Add has had to remember.
  int64_t added() const { return std::ssize(added_); }

 private:
  std::optional<uint32_t> LabelOf(Node node) const;
  uint32_t RootOf(uint32_t label) const;
  uint32_t Merge(uint32_t a, uint32_t b);  // Returns the root of both.

  std::shared_ptr<const RegionLabels> labels_;
  uint32_t next_label_;
  absl::flat_hash_map<Node, uint32_t> added_;
  absl::flat_hash_map<uint32_t, uint32_t> merged_into_;
};

}  // namespace keiro::grid
