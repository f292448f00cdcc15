#pragma once

#include <optional>
#include <vector>

#include "server/presearch/allowance.h"
#include "server/presearch/corner_graph.h"

namespace keiro::presearch {

// The corners, those that many shortest paths pass first: the reverse of the order in which a
// contraction hierarchy (Geisberger and others) would remove them. Any order gives exact labels,
// and a good one gives short ones. Nothing if it runs out of allowance.
std::optional<std::vector<Corner>> OrderHubs(const CornerGraph& graph, Allowance& allowance);

}  // namespace keiro::presearch
