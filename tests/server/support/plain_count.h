// Counts shortest paths on the plain checker's grid.

#pragma once

#include <gtest/gtest.h>

#include <vector>

#include "client/check/plain_grid.h"
#include "server/pathset/path_graph.h"

namespace keiro::test {

// How many shortest paths from `start` to the cheapest of `ends` pass through each cell, by its
// index. A link and a step between the same two cells count as one move.
std::vector<double> CountPathsThrough(const check::PlainGrid& plain, check::Point start,
                                      const std::vector<check::Point>& ends);

// Whether `graph` has the number of paths, the cells and the choke points that `through` gives, and
// five alternatives if there are as many.
testing::AssertionResult HoldsEveryPath(const pathset::PathGraph& graph,
                                        const check::PlainGrid& plain,
                                        const std::vector<double>& through);

}  // namespace keiro::test
