#include "tests/bench/leads.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace keiro::bench {
namespace {

constexpr double kDidNotRun = std::numeric_limits<double>::infinity();

}  // namespace

double Lead::ratio() const {
  const double fastest = peers.empty() ? kDidNotRun : std::ranges::min(peers);
  return (std::isinf(fastest) ? own.back() : fastest) / own.front();
}

Row Lead::ToRow() const {
  Row row = {map};
  for (const auto* times : {&own, &peers}) {
    for (const double time : *times) row.push_back(std::isinf(time) ? "-" : Figure(time));
  }
  row.push_back(Times(ratio()));
  return row;
}

Lead RaceWithPeers(const BenchmarkMap& map, std::vector<Contender> own, const Peers& peers,
                   const std::string& job, int rounds) {
  const auto own_count = std::ssize(own);
  for (const auto& peer : peers) {
    own.emplace_back([&] {
      return map.path.empty() ? kDidNotRun
                              : RunPeer(peer.second, map.path, job).value_or(kDidNotRun);
    });
  }
  const std::vector<double> medians = Race(own, rounds);
  return {map.name,
          {medians.begin(), medians.begin() + own_count},
          {medians.begin() + own_count, medians.end()}};
}

void PrintLeadsHeader(const std::string& title, Row own_columns, const Peers& peers) {
  for (const auto& [name, command] : peers) own_columns.push_back(name);
  own_columns.emplace_back("Lead");
  PrintHeader(title, own_columns);
}

void PrintMeanLead(const std::vector<Lead>& leads) {
  std::vector<double> ratios(leads.size());
  std::ranges::transform(leads, ratios.begin(), &Lead::ratio);
  Row row(leads.front().ToRow().size());
  row.front() = "Geometric mean";
  row.back() = Times(GeometricMean(ratios));
  PrintRow(row);
}

}  // namespace keiro::bench
