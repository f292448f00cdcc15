#include "server/grid/regions.h"

#include <algorithm>
#include <utility>

#include "absl/hash/hash.h"

namespace keiro::grid {

Regions::Regions(std::shared_ptr<const RegionLabels> labels)
    : labels_(std::move(labels)), next_label_(labels_->count()) {}

void Regions::Add(Node node) {
  if (LabelOf(node).has_value()) return;
  std::optional<uint32_t> root;
  const auto touch = [&](int offset) {
    for (const Node other : {node - offset, node + offset}) {
      if (other >= labels_->open().layout().nodes()) continue;
      if (const std::optional<uint32_t> label = LabelOf(other))
        root = Merge(root.value_or(*label), *label);
    }
  };
  touch(1);
  std::ranges::for_each(labels_->offsets(), touch);
  added_[node] = root.has_value() ? *root : next_label_++;
}

void Regions::Join(Node a, Node b) {
  if (LabelOf(a).has_value() && LabelOf(b).has_value()) Merge(*LabelOf(a), *LabelOf(b));
}

uint32_t Regions::Merge(uint32_t a, uint32_t b) {
  a = RootOf(a);
  b = RootOf(b);
  // Linking in a random order keeps the trees shallow, though reads cannot compress them.
  if (absl::HashOf(b) < absl::HashOf(a)) std::swap(a, b);
  if (a != b) merged_into_[a] = b;
  return b;
}

std::optional<uint32_t> Regions::LabelOf(Node node) const {
  if (labels_->open().Has(node)) return (*labels_)[node];
  const auto found = added_.find(node);
  return found == added_.end() ? std::nullopt : std::optional(found->second);
}

uint32_t Regions::RootOf(uint32_t label) const {
  for (auto up = merged_into_.find(label); up != merged_into_.end();
       up = merged_into_.find(label)) {
    label = up->second;
  }
  return label;
}

}  // namespace keiro::grid
