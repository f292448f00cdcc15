#include "server/grid/regions.h"

#include <utility>

#include "absl/hash/hash.h"

namespace keiro::grid {

Regions::Regions(std::shared_ptr<const RegionLabels> labels)
    : labels_(std::move(labels)), next_label_(labels_->count()) {}

void Regions::Add(Node node) {
  if (LabelOf(node).has_value()) return;
  const int stride = labels_->rule() == StepRule::kAnySides ? 1 : 2;
  std::optional<uint32_t> root;
  for (int direction = 0; direction < 8; direction += stride) {
    const std::optional<uint32_t> label =
        LabelOf(node + labels_->open().layout().OffsetOf(kSteps[direction]));
    if (!label.has_value()) continue;
    uint32_t other = RootOf(*label);
    if (root.has_value() && *root != other) {
      // Linking in a random order keeps the trees shallow, though reads cannot compress them.
      if (absl::HashOf(other) < absl::HashOf(*root)) std::swap(other, *root);
      merged_into_[*root] = other;
    }
    root = other;
  }
  added_[node] = root.has_value() ? *root : next_label_++;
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
