#include "tests/server/support/plain_count.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include <tuple>

#include "client/check/movement.h"

namespace keiro::test {

std::vector<double> CountPathsThrough(const check::PlainGrid& plain, check::Point start,
                                      const std::vector<check::Point>& ends) {
  const check::Movement movement(plain);
  const std::vector<double> before = movement.CostsFrom(start);
  const std::vector<double> after = movement.CostsTo(ends);
  const double most = after[plain.IndexOf(start)] * (1 + 1e-12);

  std::set<std::tuple<double, int, int>> moves;  // In order of their cost from the start.
  const auto offer = [&](int from, check::Point to, double cost) {
    if (cost != check::kNoPath && before[from] + cost + after[plain.IndexOf(to)] <= most) {
      moves.emplace(before[from], from, plain.IndexOf(to));
    }
  };
  std::vector<double> ways_in(before.size());
  std::vector<double> ways_out(before.size());
  for (int from = 0; from < std::ssize(before); ++from) {
    if (before[from] + after[from] > most) continue;
    ways_out[from] = after[from] == 0 ? 1 : 0;
    const check::Point at = plain.PointAt(from);
    check::Box{{at.x - 1, at.y - 1, 0}, 3, 3, plain.depth}.ForEach(
        [&](check::Point to) { offer(from, to, movement.StepCost(at, to)); });
    for (const check::Link& link : plain.links) {
      if (link.from == at) offer(from, link.to, movement.LinkCost(link.id, at, link.to));
    }
  }
  ways_in[plain.IndexOf(start)] = 1;
  for (const auto& [cost, from, to] : moves) ways_in[to] += ways_in[from];
  std::for_each(moves.rbegin(), moves.rend(), [&](const auto& move) {
    ways_out[std::get<1>(move)] += ways_out[std::get<2>(move)];
  });
  std::ranges::transform(ways_in, ways_out, ways_in.begin(), std::multiplies<>());
  return ways_in;
}

testing::AssertionResult HoldsEveryPath(const pathset::PathGraph& graph,
                                        const check::PlainGrid& plain,
                                        const std::vector<double>& through) {
  const double total = std::ranges::max(through);
  const pathset::PathGraph::Census census = graph.TakeCensus();
  auto failure = testing::AssertionFailure() << "of " << total << " paths, it has ";
  if (std::abs(census.paths.Log10() - std::log10(total)) > 1e-12) {
    return failure << std::pow(10, census.paths.Log10());
  }
  if (total > 0x1p50) return testing::AssertionSuccess();
  if (census.paths.Saturated() != static_cast<uint64_t>(total)) {
    return failure << census.paths.Saturated();
  }

  std::vector<grid::Cell> cells;
  std::vector<grid::Cell> choke_points;
  for (int index = 0; index < std::ssize(through); ++index) {
    const auto [x, y, z] = plain.PointAt(index);
    if (through[index] > 0) cells.push_back(graph.shape().CellOf({x, y, z}));
    if (through[index] == total) choke_points.push_back(cells.back());
  }
  if (graph.Cells() != cells || graph.cell_count() != cells.size()) return failure << "other cells";
  if (!std::ranges::is_permutation(census.choke_points, choke_points)) {
    return failure << "other choke points";
  }

  const auto paths = graph.Alternatives(5);
  if (paths.size() != static_cast<size_t>(std::min(total, 5.0))) {
    return failure << paths.size() << " alternatives";
  }
  // A link may have the same waypoints as a line beside it.
  const auto repeats = [&](const auto& path) { return std::ranges::count(paths, path) > 1; };
  if (plain.links.empty() && std::ranges::any_of(paths, repeats)) return failure << "one twice";
  return testing::AssertionSuccess();
}

}  // namespace keiro::test
